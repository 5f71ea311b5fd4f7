// three's shader runs whole, and ends in sRGB as it does on a canvas. What it leaves in these is written afterwards.
vec4 inkNativeColor = vec4(0.0);
vec3 inkNativeNormal = vec3(0.0);
vec3 inkNativeEmission = vec3(0.0);
vec4 inkNativeBaked = vec4(0.0);
#define gl_FragColor inkNativeColor
#define pc_fragColor inkNativeColor
#define linearToOutputTexel(color) sRGBTransferOETF(max(color, 0.0))

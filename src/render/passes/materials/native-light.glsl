// Stands where three has lit the surface. The style does that, so the light here is plain white.
reflectedLight = ReflectedLight(diffuseColor.rgb, vec3(0.0), vec3(0.0), vec3(0.0));
inkNativeNormal = normal;
#ifdef INK_HAS_PLAIN_NORMAL
// Ripples finer than a few samples fade out, or each would be taken for a crease.
inkNativeNormal = mix(normal, nonPerturbedNormal, smoothstep(0.12, 0.3, length(fwidth(normal - nonPerturbedNormal))));
#endif
inkNativeEmission = totalEmissiveRadiance;
#ifdef USE_LIGHTMAP
// Never quite 0, which stands for no light map.
inkNativeBaked.rgb = max(texture2D(lightMap, vLightMapUv).rgb * lightMapIntensity * RECIPROCAL_PI, 1e-4);
#endif
#ifdef USE_AOMAP
inkNativeBaked.a = (1.0 - texture2D(aoMap, vAoMapUv).r) * aoMapIntensity;
#endif

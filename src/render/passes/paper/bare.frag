layout(location = 0) out vec4 inkResult;

void main() {
  inkResult = vec4(inkBackground.a < 1.0 ? inkBackground.rgb : min(inkStillPaper().color, 1.0), 1.0) * inkBackground.a;
}

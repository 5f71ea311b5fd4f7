layout(location = 0) out vec4 inkResult;

void main() {
  inkResult = vec4(min(inkPaper().color, 1.0), 1.0) * step(1.0, inkBackground.a);
}

out uvec4 seed;

void main() {
  seed = nearestSeed();
}

// Runs INK_TAP for each cell within INK_SEED_TAPS of the sample's own. In software GL a loop would cost as much as the reads.
#if INK_SEED_TAPS == 1
#define INK_EACH_TAP INK_TAP(-1) INK_TAP(0) INK_TAP(1)
#elif INK_SEED_TAPS == 2
#define INK_EACH_TAP INK_TAP(-2) INK_TAP(-1) INK_TAP(0) INK_TAP(1) INK_TAP(2)
#else
#define INK_EACH_TAP INK_TAP(-3) INK_TAP(-2) INK_TAP(-1) INK_TAP(0) INK_TAP(1) INK_TAP(2) INK_TAP(3)
#endif

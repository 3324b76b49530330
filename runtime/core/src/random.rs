//! A brain's own random numbers.

/// Advances a SplitMix64 and gives its top 24 bits as a float in [0, 1).
#[inline]
pub fn draw(state: &mut u64) -> f32 {
    skip(state);
    let mut z = *state;
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    ((z ^ (z >> 31)) >> 40) as f32 / 16_777_216.0
}

/// What [`draw`] would give.
#[inline]
pub fn peek(mut state: u64) -> f32 {
    draw(&mut state)
}

/// Advances as [`draw`] does.
#[inline]
pub fn skip(state: &mut u64) {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
}

#[test]
fn follows_the_published_sequence() {
    let mut state = 0;
    for published in [0xE220_A839_7B1D_CDAF_u64, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F] {
        assert_eq!(draw(&mut state) * 16_777_216.0, (published >> 40) as f32);
    }
}

//! The colours of parts.

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const BACKGROUND: Colour = [248, 248, 246];

/// A colour for each part, unlike its neighbours'. None is red, which is kept for marks.
pub fn part_colour(part: u32) -> Colour {
    const COLOURS: [Colour; 11] = [
        [110, 160, 220],
        [235, 195, 100],
        [120, 195, 130],
        [175, 145, 215],
        [100, 200, 205],
        [195, 160, 125],
        [190, 205, 105],
        [135, 140, 225],
        [175, 180, 185],
        [85, 170, 155],
        [220, 175, 215],
    ];
    COLOURS[part as usize % COLOURS.len()]
}

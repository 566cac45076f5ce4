//! The Gray-Scott model of reaction and diffusion: two fields of floats, and many steps in one `run`.
//!
//! `cargo run --release --example gray_scott -- PICTURE.png`

use std::{env, error::Error, fs::File};

use overcompute::array::Border;
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, s};

const SIDE: usize = 400;
const STEPS: usize = 9000;

/// The rates at which u is fed in and v is removed. These two grow a pattern like coral.
const FEED: f32 = 0.055;
const KILL: f32 = 0.062;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).unwrap_or("gray-scott.png".into());
    let file = File::create_new(&path).map_err(|error| format!("{}: {error}", path.display()))?;

    // Each cell is `[u, v]`. The dish is full of u, and gets a few drops of v.
    let mut cells = Array2::from_elem((SIDE, SIDE), [1.0f32, 0.0]);
    for (y, x) in [(70, 90), (120, 280), (205, 170), (300, 60), (320, 310)] {
        cells.slice_mut(s![y..y + 8, x..x + 14]).fill([0.5, 0.25]);
    }

    // The sum of the four neighbours, less four times the cell, is the Laplacian.
    let mut dish = Grid::new(cells, Border::Wrap);
    dish.run(
        STEPS,
        &Neighbourhood::von_neumann(1),
        |cell| cell,
        |[u, v], [sum_u, sum_v]| {
            let reaction = u * v * v;
            let next_u = u + 0.2 * (sum_u - 4.0 * u) - reaction + FEED * (1.0 - u);
            let next_v = v + 0.1 * (sum_v - 4.0 * v) + reaction - (FEED + KILL) * v;
            // The floor keeps v from decaying into subnormal numbers, on which processors are slow.
            [next_u, next_v.max(1e-9)]
        },
    )?;

    let pixels: Vec<u8> = dish.cells().iter().flat_map(|&[_, v]| colour(v / 0.4)).collect();
    let mut png = png::Encoder::new(file, SIDE as u32, SIDE as u32);
    png.set_color(png::ColorType::Rgb);
    png.write_header()?.write_image_data(&pixels)?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// From deep blue at 0, through red, to cream at 1.
fn colour(share: f32) -> [u8; 3] {
    [10.0 + 330.0 * share, 25.0 + 220.0 * share.powi(3), 70.0 + 120.0 * share.powi(4)]
        .map(|it| it as u8)
}

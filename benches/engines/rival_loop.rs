//! Bingo as a careful programmer writes it for boards of 5 × 5 alone, with no number twice on a board.

const ROW: u32 = 0b11111;
const COLUMN: u32 = 0b00001_00001_00001_00001_00001;

/// The scores of the first and the last board to win.
#[inline(never)]
pub fn scores(draws: &[u32], boards: &[[u32; 25]]) -> Option<(u32, u32)> {
    // Each board that is still in play, and a bit for each of its marks.
    let mut in_play: Vec<(&[u32; 25], u32)> = boards.iter().map(|board| (board, 0)).collect();
    let (mut first, mut last) = (None, None);
    for number in draws {
        let mut earliest = None;
        in_play.retain_mut(|(board, marks)| {
            // `contains` is vectorised and `position` is not, and most boards lack the number.
            if !board.contains(number) {
                return true;
            }
            let cell = board.iter().position(|own| own == number).unwrap();
            *marks |= 1 << cell;
            let (row, column) = (ROW << (cell - cell % 5), COLUMN << (cell % 5));
            let wins = *marks & row == row || *marks & column == column;
            if wins {
                let unmarked = (0..25).filter(|cell| *marks >> cell & 1 == 0);
                earliest.get_or_insert(number * unmarked.map(|cell| board[cell]).sum::<u32>());
            }
            !wins
        });
        (first, last) = (first.or(earliest), earliest.or(last));
        if in_play.is_empty() {
            break;
        }
    }
    first.zip(last)
}

//! The README's picture of the screen.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

use crate::pty::Pty;
use crate::sandbox::Sandbox;

const SIZE: (u16, u16) = (92, 24);
/// The size of a character, and the margin, in pixels.
const CELL: (f32, f32) = (8.4, 19.0);
const MARGIN: f32 = 14.0;
const PAPER: &str = "#1c1e26";
const INK: &str = "#d8dae2";
const COLOURS: [&str; 7] = [
    PAPER, "#f07178", "#8fd67a", "#f2c55c", "#7aa6f7", "#c792ea", "#62d0dd",
];

#[test]
#[ignore = "it writes docs/pick.svg"]
fn redraw() {
    let root = env!("CARGO_MANIFEST_DIR");
    let list = format!("{root}/benches/corpus/open/pools/paths-flask.txt");
    let script = format!("NO_COLOR= coverset pick src/flask/app.py --from '{list}'");
    let sandbox = Sandbox::new();
    let mut pty = Pty::open_in(SIZE, &sandbox, &script);
    let belongs = |path: &str| path.ends_with(".py") && !path.contains("tests/");
    pty.answer_all(belongs);
    pty.seek(|row| row.starts_with('+') && row.contains(" tests/"));
    std::fs::write(format!("{root}/docs/pick.svg"), svg(pty.terminal.screen())).unwrap();
    assert_eq!(pty.finish("a"), 0);
}

fn svg(screen: &Screen) -> String {
    let (width, height) = (f32::from(SIZE.0) * CELL.0, f32::from(SIZE.1) * CELL.1);
    let (width, height) = ((width + 2.0 * MARGIN).ceil(), height + 2.0 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='14' xml:space='preserve'>\n\
         <rect width='100%' height='100%' rx='8' fill='{PAPER}'/>\n"
    );
    for row in 0..SIZE.1 {
        let cells: Vec<_> = (0..SIZE.0).filter_map(|it| screen.cell(row, it)).collect();
        let look = |cell: &Cell| {
            (
                cell.fgcolor(),
                cell.bold(),
                cell.dim(),
                cell.inverse(),
                is_blank(cell),
            )
        };
        let (mut x, y) = (MARGIN, MARGIN + f32::from(row) * CELL.1);
        // Each word is placed by itself, so that columns line up in any font.
        for run in cells.chunk_by(|a, b| look(a) == look(b)) {
            let (first, len) = (run[0], run.len() as f32 * CELL.0);
            let mut ink = match first.fgcolor() {
                Color::Idx(index) => COLOURS[usize::from(index)],
                _ => INK,
            };
            if first.inverse() {
                let (len, height) = (len + 0.5, CELL.1);
                writeln!(
                    svg,
                    "<rect x='{x:.1}' y='{y}' width='{len:.1}' height='{height}' fill='{ink}'/>"
                )
                .unwrap();
                ink = PAPER;
            }
            if !is_blank(first) {
                let text: String = run.iter().map(|cell| cell.contents()).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let bold = if first.bold() {
                    " font-weight='bold'"
                } else {
                    ""
                };
                let dim = if first.dim() { " opacity='.6'" } else { "" };
                let y = y + 14.0;
                writeln!(svg, "<text x='{x:.1}' y='{y}' textLength='{len:.1}' fill='{ink}'{bold}{dim}>{text}</text>").unwrap();
            }
            x += len;
        }
    }
    svg + "</svg>\n"
}

fn is_blank(cell: &Cell) -> bool {
    cell.contents().trim().is_empty()
}

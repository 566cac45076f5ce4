//! An SVG page that fills from the top down.

use crate::cli::prose;

pub const WIDTH: f64 = 760.0;
pub const MARGIN: f64 = 20.0;

/// The chart paints its own background, because the page around it may not follow the system's
/// light or dark theme, and no text colour is readable on both.
const STYLE: &str = "\
text{font:13px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1f2328}\
.title{font-size:17px;font-weight:600}.head{font-weight:600}.soft{font-size:12px;fill:#59636e}\
.middle{text-anchor:middle}.end{text-anchor:end}\
.page{fill:#fff;stroke:#d1d9e0}.grid{stroke:#d1d9e0}.ink{stroke:#1f2328}\
@media(prefers-color-scheme:dark){text{fill:#f0f6fc}.soft{fill:#9198a1}\
.page{fill:#0d1117;stroke:#3d444d}.grid{stroke:#3d444d}.ink{stroke:#f0f6fc}}";

/// The colour-blind-safe palette of Masataka Okabe and Kei Ito, followed by brown, purple, wine red
/// and grey. Each colour has its own marker shape, so that lines can be told apart without colour.
const PALETTE: [(&str, &str); 10] = [
    ("#0072b2", "M-4-4h8v8h-8z"),
    ("#d55e00", "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"),
    ("#009e73", "M0-6l5.5 10h-11z"),
    ("#e69f00", "M0 6l5.5-10h-11z"),
    ("#cc79a7", "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z"),
    ("#56b4e9", "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z"),
    ("#8c510a", "M4-5.5l-10 5.5l10 5.5z"),
    ("#8a5cd0", "M-4-5.5l10 5.5l-10 5.5z"),
    ("#b2185b", "M-5-5v10l10-10v10z"),
    ("#808080", "M-5-5h10l-10 10h10z"),
];

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub colour: &'static str,
    /// The marker's SVG path, centred on the origin.
    pub marker: &'static str,
    /// The lengths of a dash and a gap. A broken line has hollow markers.
    pub dashes: Option<[u8; 2]>,
}

impl Look {
    /// Once the palette runs out, it is used again with dashes.
    pub fn nth(index: usize) -> Self {
        let (colour, marker) = PALETTE[index % PALETTE.len()];
        Self { colour, marker, dashes: (index >= PALETTE.len()).then_some([5, 3]) }
    }

    pub fn stroke(self) -> String {
        let (colour, [dash, gap]) = (self.colour, self.dashes.unwrap_or_default());
        format!(
            "stroke=\"{colour}\" stroke-width=\"1.8\" stroke-linejoin=\"round\" \
             stroke-dasharray=\"{dash} {gap}\""
        )
    }
}

pub struct Svg {
    title: String,
    body: String,
    /// The y at which the next element is placed.
    pub y: f64,
}

impl Svg {
    pub fn new(title: &str) -> Self {
        let mut svg = Self { title: escape(title), body: String::new(), y: MARGIN - 8.0 };
        svg.paragraph("title", title);
        svg
    }

    /// Writes one line of text, vertically centred on `y`.
    pub fn text(&mut self, class: &str, [x, y]: [f64; 2], text: &str) {
        let (y, text) = (y + 4.5, escape(text));
        self.body += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>\n");
    }

    /// Writes `text` wrapped to the width of the page, and advances `y`.
    pub fn paragraph(&mut self, class: &str, text: &str) {
        // The viewer chooses the font, so these line lengths allow for a wide one.
        let (characters, height) = match class {
            "title" => (68, 26.0),
            "soft" => (104, 19.0),
            _ => (96, 19.0),
        };
        for line in prose::wrap(text, characters) {
            self.text(class, [MARGIN, self.y + height / 2.0], &line);
            self.y += height;
        }
    }

    /// Draws a line through `points`, with extra SVG `attributes`.
    pub fn line(&mut self, attributes: &str, points: &[[f64; 2]]) {
        let points = listed(points);
        self.body += &format!("<polyline fill=\"none\" {attributes} points=\"{points}\"/>\n");
    }

    /// A filled area with these corners.
    pub fn area(&mut self, colour: &str, opacity: f64, corners: &[[f64; 2]]) {
        let points = listed(corners);
        self.body += &format!(
            "<polygon fill=\"{colour}\" fill-opacity=\"{opacity}\" points=\"{points}\"/>\n"
        );
    }

    pub fn rectangle(&mut self, colour: &str, opacity: f64, x: [f64; 2], y: [f64; 2]) {
        self.area(colour, opacity, &[[x[0], y[0]], [x[1], y[0]], [x[1], y[1]], [x[0], y[1]]]);
    }

    pub fn marker(&mut self, Look { colour, marker, dashes }: Look, [x, y]: [f64; 2]) {
        let paint =
            if dashes.is_none() { "fill" } else { "fill=\"none\" stroke-width=\"1.5\" stroke" };
        self.body += &format!(
            "<path transform=\"translate({x:.1} {y:.1})\" d=\"{marker}\" {paint}=\"{colour}\"/>\n"
        );
    }

    pub fn finish(self) -> String {
        let (height, Self { title, body, .. }) = ((self.y + MARGIN - 8.0).ceil(), self);
        let (inner_width, inner_height) = (WIDTH - 1.0, height - 1.0);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n<rect class=\"page\" x=\".5\" y=\".5\" width=\"{inner_width}\" \
             height=\"{inner_height}\" rx=\"6\"/>\n{body}</svg>\n"
        )
    }
}

fn listed(points: &[[f64; 2]]) -> String {
    prose::join(points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")), " ")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

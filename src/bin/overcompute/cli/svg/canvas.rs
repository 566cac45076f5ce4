//! An SVG page that fills from the top down.

use crate::cli::prose;

pub const WIDTH: f64 = 760.0;
pub const MARGIN: f64 = 20.0;

/// The chart brings its own background, because a page may be dark where the system is light. No
/// single colour of text reads well on both.
const STYLE: &str = "\
text{font:13px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1f2328}\
.title{font-size:17px;font-weight:600}.head{font-weight:600}.soft{font-size:12px;fill:#59636e}\
.middle{text-anchor:middle}.end{text-anchor:end}\
.page{fill:#fff;stroke:#d1d9e0}.grid{stroke:#d1d9e0}.ink{stroke:#1f2328}\
@media(prefers-color-scheme:dark){text{fill:#f0f6fc}.soft{fill:#9198a1}\
.page{fill:#0d1117;stroke:#3d444d}.grid{stroke:#3d444d}.ink{stroke:#f0f6fc}}";

/// A colour, and a marker that tells the same without colour.
#[derive(Clone, Copy)]
pub struct Look {
    pub colour: &'static str,
    /// A path around the origin.
    pub marker: &'static str,
}

impl Look {
    /// The palette of Masataka Okabe and Kei Ito, made for every kind of colour vision. Then a
    /// brown, a purple and a grey.
    pub const ALL: [Self; 9] = [
        Self { colour: "#0072b2", marker: "M-4-4h8v8h-8z" },
        Self { colour: "#d55e00", marker: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0" },
        Self { colour: "#009e73", marker: "M0-6l5.5 10h-11z" },
        Self { colour: "#e69f00", marker: "M0 6l5.5-10h-11z" },
        Self { colour: "#cc79a7", marker: "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z" },
        Self { colour: "#56b4e9", marker: "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z" },
        Self { colour: "#8c510a", marker: "M4-5.5l-10 5.5l10 5.5z" },
        Self { colour: "#8a5cd0", marker: "M-4-5.5l10 5.5l-10 5.5z" },
        Self { colour: "#808080", marker: "M-5-5h10l-10 10h10z" },
    ];
}

pub struct Canvas {
    body: String,
    /// Where the next thing goes.
    pub y: f64,
}

impl Canvas {
    pub fn new() -> Self {
        Self { body: String::new(), y: MARGIN - 8.0 }
    }

    /// Text whose line is centred on `y`.
    pub fn text(&mut self, class: &str, [x, y]: [f64; 2], text: &str) {
        let (y, text) = (y + 4.5, escape(text));
        self.body += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>\n");
    }

    /// Text across the page, which moves `y` on.
    pub fn paragraph(&mut self, class: &str, text: &str) {
        // Fonts differ, so these leave room for a wide one.
        let (characters, height) = if class == "title" { (68, 26.0) } else { (102, 19.0) };
        for line in prose::wrap(text, characters) {
            self.text(class, [MARGIN, self.y + height / 2.0], &line);
            self.y += height;
        }
    }

    /// A line through `points`, with these further attributes.
    pub fn line(&mut self, attributes: &str, points: &[[f64; 2]]) {
        let points = listed(points);
        self.body += &format!("<polyline fill=\"none\" {attributes} points=\"{points}\"/>\n");
    }

    /// A faint area with these corners.
    pub fn band(&mut self, colour: &str, corners: &[[f64; 2]]) {
        let points = listed(corners);
        self.body +=
            &format!("<polygon fill=\"{colour}\" fill-opacity=\".25\" points=\"{points}\"/>\n");
    }

    pub fn block(
        &mut self,
        colour: &str,
        opacity: f64,
        [x, y]: [f64; 2],
        [width, height]: [f64; 2],
    ) {
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
             fill=\"{colour}\" fill-opacity=\"{opacity:.2}\"/>\n"
        );
    }

    /// A marker, solid or hollow.
    pub fn marker(&mut self, Look { colour, marker }: Look, [x, y]: [f64; 2], is_solid: bool) {
        let paint = if is_solid { "fill" } else { "fill=\"none\" stroke-width=\"1.5\" stroke" };
        self.body += &format!(
            "<path transform=\"translate({x:.1} {y:.1})\" d=\"{marker}\" {paint}=\"{colour}\"/>\n"
        );
    }

    pub fn finish(self, title: &str) -> String {
        let (height, title, body) = ((self.y + MARGIN - 8.0).ceil(), escape(title), self.body);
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

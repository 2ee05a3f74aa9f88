//! The text of each rule file.

/// The text of one edition.
#[derive(Clone, Copy)]
pub struct RuleFiles<'a> {
    pub edition: u32,
    pub chassis: &'a str,
    pub modules: &'a str,
    pub droids: &'a str,
    pub fixtures: &'a str,
    pub cards: &'a str,
    pub decks: &'a str,
    pub rooms: &'a str,
    pub tuning: &'a str,
    pub campaign: &'a str,
    pub firmware: &'a str,
    pub tutorial: &'a str,
    /// Edition 1 has none of these.
    pub guardians: Option<&'a str>,
    pub fields: Option<&'a str>,
    pub pieces: Option<&'a str>,
}

impl<'a> RuleFiles<'a> {
    /// The name of each file, and the place of its text.
    pub fn by_name(&mut self) -> Vec<(&'static str, &mut &'a str)> {
        let mut files = vec![
            ("chassis.ron", &mut self.chassis),
            ("modules.ron", &mut self.modules),
            ("droids.ron", &mut self.droids),
            ("fixtures.ron", &mut self.fixtures),
            ("cards.ron", &mut self.cards),
            ("decks.ron", &mut self.decks),
            ("rooms.ron", &mut self.rooms),
            ("tuning.ron", &mut self.tuning),
            ("campaign.ron", &mut self.campaign),
            ("firmware.ron", &mut self.firmware),
            ("tutorial.ron", &mut self.tutorial),
        ];
        files.extend(self.guardians.as_mut().map(|text| ("guardians.ron", text)));
        files.extend(self.fields.as_mut().map(|text| ("fields.ron", text)));
        files.extend(self.pieces.as_mut().map(|text| ("pieces.ron", text)));
        files
    }
}

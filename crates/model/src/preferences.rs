json_type! {
    /// How one user wants things played, on all their devices.
    #[serde(default)]
    pub struct PlaybackSettings {
        /// Best first, in two or three letters.
        pub audio_languages: Vec<String>,
        pub subtitle_languages: Vec<String>,
        pub direct: bool,
        pub transcode: bool,
        pub max_video_height: Option<u32>,
        pub skips_intros: bool,
    }
}

/// As Ister's protocol has them.
impl Default for PlaybackSettings {
    fn default() -> Self {
        let languages = vec!["en".to_owned(), "nl".to_owned()];
        Self {
            audio_languages: languages.clone(),
            subtitle_languages: languages,
            direct: true,
            transcode: true,
            max_video_height: None,
            skips_intros: false,
        }
    }
}

word_enum! {
    pub enum Platform {
        Android,
        AndroidTv,
        Ios,
        Linux,
        Macos,
        Windows,
        Web,
        Other,
    }
}

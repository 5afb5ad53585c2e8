use super::{read, reason, resaved};
use crate::{Subtitles, read_subtitles};

const SRT: &str = "1
00:00:01,500 --> 00:00:03,000
<i>Déjà l'été,</i>
à Névache.

2
00:00:04,000 --> 00:00:05,250
42

3
01:02:03,000 --> 01:02:04,000
Où, Zoé ?

";

const WEBVTT: &str = "WEBVTT - Moss
Language: fr

STYLE
::cue { color: lime }

opening
00:01.500 --> 00:03.000 line:0 align:start
<v Ann Lee><i.soft>Déjà l'été,</i>
à <00:02.000><c.loud>Névache.</c>

NOTE a number
that is spoken

2
00:04.000 --> 00:05.250
42

01:02:03.000 --> 01:02:04.000
Où, Zo&#233; ?
";

const ASS: &str = r"[Script Info]
Title: Moss

[V4+ Styles]
Format: Name, Fontname, Bold, Italic, Underline
Style: Default,Arial,0,0,0
Style: Thought,Arial,0,-1,0

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,1:02:03.00,1:02:04.00,Default,,0,0,0,,{\pos(1,2)\blur1\be1}Où, {a note}Zoé ?
Comment: 0,0:00:00.00,0:00:09.00,Default,,0,0,0,,Not shown
Dialogue: 0,0:00:01.50,0:00:03.00,Thought,,0,0,0,,Déjà l'été,\N{\i0}à Névache.
Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9
Dialogue: 0,0:00:04.00,0:00:05.25,Default,,0,0,0,,{\p2}m 0 0 l 9 9{\p0}42
Dialogue: 1,0:00:04.00,0:00:05.25,Default,,0,0,0,,{\bord0}42
";

fn parsed(content: impl AsRef<[u8]>) -> Subtitles {
    read(read_subtitles, content).unwrap()
}

fn srt_cue(text: &str) -> Subtitles {
    parsed(format!("1\n00:00:01,000 --> 00:00:02,000\n{text}"))
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for bytes in [SRT, WEBVTT, ASS].into_iter().flat_map(resaved) {
        assert_eq!(parsed(&bytes).to_srt(0), SRT, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn sloppy_srt_reads_like_the_clean_file() {
    let without_counters = SRT[2..].replace("\n2\n", "\n").replace("\n3\n", "\n");
    let backwards: Vec<_> = SRT.trim().rsplit("\n\n").collect();
    for text in [
        without_counters.replace("\n\n", "\n"),
        without_counters,
        backwards.join("\n\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace('\n', "\n\n"),
        SRT.replace(",000", ".000").replace(",250", ":250"),
        SRT.replace(",500", ",5").replace(",250", ",25").replace(",000", ""),
        SRT.replace(" --> ", "->").replace("00:00:0", "0:0:"),
        SRT.replace(",250", ",250 X1:10 X2:20 Y1:30 Y2:40"),
        SRT.replace("\n3\n", "\n\u{feff}3\n"),
        format!("{SRT}4\n01:0x:00,000 --> 01:09:00,000\nGarbled\n"),
    ] {
        assert_eq!(parsed(&text).to_srt(0), SRT, "{text}");
    }
}

#[test]
fn ssa_is_read_with_or_without_its_header() {
    let line = r"Dialogue: Marked=0,0:00:01.00,0:00:02.00,*Default,,0,0,0,,{\b700}A{\r} b\nc \{d\}";
    for header in ["", "[Script Info]\nScriptType: v4.00\n[Events]\n"] {
        assert_eq!(parsed(format!("{header}{line}")).cues[0].text, "<b>A</b> b c {d}");
    }
}

#[test]
fn a_negative_start_is_the_beginning() {
    let cue = &parsed("-00:00:01,000 --> 00:00:02,000\nEarly").cues[0];
    assert_eq!((cue.start_ms, cue.end_ms), (0, 2000));
}

#[test]
fn styles_survive_well_nested_and_other_markup_goes() {
    for (source, text) in [
        ("<I>never closed", "<i>never closed</i>"),
        ("<i>a <b>b</i> c</b> <u>d</u>", "<i>a <b>b</b></i> <b>c</b> <u>d</u>"),
        (r##"{\an8}<font color="#fff">a</font><br/>{\i1}b"##, "a\n<i>b</i>"),
        ("<sighs> <I am here> {really}", "<sighs> <I am here> {really}"),
    ] {
        assert_eq!(srt_cue(source).cues[0].text, text);
    }
}

#[test]
fn webvtt_is_escaped_and_delayed() {
    let subtitles = srt_cue("<b>R&B</b> --> <script>x</script>");
    let expected = "WEBVTT\n\n01:00:01.005 --> 01:00:02.005\n\
                    <b>R&amp;B</b> --&gt; &lt;script&gt;x&lt;/script&gt;\n\n";
    assert_eq!(subtitles.to_webvtt(3_600_005), expected);
    assert_eq!(parsed(subtitles.to_webvtt(0)), subtitles);
    assert!(subtitles.to_srt(500).starts_with("1\n00:00:01,500 --> 00:00:02,500\n"));
}

#[test]
fn a_written_out_tag_stays_text() {
    let webvtt = parsed("WEBVTT\n\n00:01.000 --> 00:02.000\nType &lt;i&gt;").to_webvtt(0);
    assert!(webvtt.replace('\u{2060}', "").ends_with("Type &lt;i&gt;\n\n"), "{webvtt}");
}

#[test]
fn a_file_without_cues_is_broken() {
    for text in ["WEBVTT\n", "Just words", "1\n00:00:01,000 --> 00:00:02,000\n<i></i>\n"] {
        assert_eq!(reason(read(read_subtitles, text)), "The file has no SRT, WebVTT or ASS cues.");
    }
    for bytes in [&b"\0\0\x01\xba\x44\0"[..], b"# VobSub index file, v7\n"] {
        assert!(reason(read(read_subtitles, bytes)).contains("VobSub"));
    }
}

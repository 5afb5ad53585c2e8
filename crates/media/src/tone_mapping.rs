//! Turns high dynamic range into what an ordinary screen shows.

use playhouse_model::DynamicRange;

/// An ffmpeg filter chain that ends in BT.709 `yuv420p`. It needs `zscale`, and is slow, so scale
/// the picture down first.
///
/// `None` for SDR, and for Dolby Vision profile 5: its colours are not those of HDR10.
pub fn tone_mapping_filter(range: DynamicRange) -> Option<String> {
    let transfer = match range {
        DynamicRange::Pq => "smpte2084",
        DynamicRange::Hlg => "arib-std-b67",
        DynamicRange::Sdr | DynamicRange::DolbyVisionOnly => return None,
    };
    // zscale refuses frames that lack these labels, which some files have only in the container.
    Some(format!(
        "setparams=color_trc={transfer}:color_primaries=bt2020:colorspace=bt2020nc,\
         zscale=transfer=linear:npl=100,format=gbrpf32le,zscale=primaries=bt709,\
         tonemap=hable:desat=0,zscale=transfer=bt709:matrix=bt709:range=limited,format=yuv420p"
    ))
}

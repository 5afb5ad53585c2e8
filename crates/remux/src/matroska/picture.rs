//! Turns the header of a video track into a sample entry, with its shape and colours.

use mkv_element::prelude::{Colour, MasteringMetadata, TrackEntry, Video};
use mp4_atom::{Colr, FixedPoint, Matrix, Pasp, Visual};

use crate::boxes::{boxed, encoded};
use crate::codecs::{check_video_configuration, video_boxes};
use crate::error::{Result, broken, unsupported};
use crate::init::{Description, Display};

pub fn describe(entry: &TrackEntry, codec: &str, timescale: u32) -> Result<Description> {
    let (kind, configuration_kind) = video_boxes(codec)?;
    if !matches!(&*entry.codec_id, "V_MPEG4/ISO/AVC" | "V_MPEGH/ISO/HEVC" | "V_AV1") {
        return Err(unsupported("video that is stored as in AVI"));
    }
    let configuration = entry.codec_private.as_deref().unwrap_or_default();
    check_video_configuration(codec, configuration)?;
    let video = entry.video.as_ref().ok_or_else(|| broken("video without a size"))?;
    let side = |pixels: u64| u16::try_from(pixels).map_err(|_| broken("an impossible size"));
    let (width, height) = (side(*video.pixel_width)?, side(*video.pixel_height)?);

    let fields = Visual { data_reference_index: 1, width, height, ..Visual::default() };
    let mut body = [encoded(&fields)?, boxed(configuration_kind, &[configuration])].concat();
    let mut shown_width = u64::from(width);
    if let Some(aspect) = pixel_aspect(video) {
        shown_width = shown_width * u64::from(aspect.h_spacing) / u64::from(aspect.v_spacing);
        body.extend(encoded(&aspect)?);
    }
    if let Some(colour) = &video.colour {
        body.extend(colour_boxes(colour)?);
    }
    body.extend(dolby_vision_box(entry).unwrap_or_default());
    let display = Display {
        width: FixedPoint::new(shown_width.try_into().unwrap_or(width), 0),
        height: FixedPoint::new(height, 0),
        matrix: rotation(video),
    };
    Ok(Description { timescale, sample_entry: boxed(kind, &[&body]), display: Some(display) })
}

/// `None` if the header does not tell, which leaves it to the codec.
fn pixel_aspect(video: &Video) -> Option<Pasp> {
    const UNKNOWN_UNIT: u64 = 4;
    if *video.display_unit == UNKNOWN_UNIT {
        return None;
    }
    let cropped = |size: u64, near: u64, far: u64| size.checked_sub(near)?.checked_sub(far);
    let width = cropped(*video.pixel_width, *video.pixel_crop_left, *video.pixel_crop_right)?;
    let height = cropped(*video.pixel_height, *video.pixel_crop_top, *video.pixel_crop_bottom)?;
    let across = video.display_width.as_deref()?.checked_mul(height).filter(|&n| n > 0)?;
    let down = video.display_height.as_deref()?.checked_mul(width).filter(|&n| n > 0)?;
    let (mut divisor, mut remainder) = (across, down);
    while remainder > 0 {
        (divisor, remainder) = (remainder, divisor % remainder);
    }
    Some(Pasp {
        h_spacing: (across / divisor).try_into().ok()?,
        v_spacing: (down / divisor).try_into().ok()?,
    })
}

fn rotation(video: &Video) -> Matrix {
    const FLAT: u64 = 0;
    const ONE: f64 = 65536.0;
    let Some(pose) = video.projection.as_ref().filter(|pose| *pose.projection_type == FLAT) else {
        return Matrix::default();
    };
    // The roll is anticlockwise, and half a turn of yaw is a mirror.
    let (sin, cos) = (-*pose.projection_pose_roll).to_radians().sin_cos();
    let (sin, cos) = ((sin * ONE).round() as i32, (cos * ONE).round() as i32);
    let mirror = if pose.projection_pose_yaw.abs() == 180.0 { -1 } else { 1 };
    Matrix { a: cos * mirror, b: sin * mirror, c: -sin, d: cos, ..Matrix::default() }
}

fn colour_boxes(colour: &Colour) -> Result<Vec<u8>> {
    const UNSPECIFIED: u16 = 2;
    const FULL_RANGE: u64 = 2;
    let mut boxes = Vec::new();
    let codes = [*colour.primaries, *colour.transfer_characteristics, *colour.matrix_coefficients]
        .map(|code| code.try_into().unwrap_or(UNSPECIFIED));
    let full_range_flag = *colour.range == FULL_RANGE;
    // A box that says nothing would still override what the codec says.
    if codes != [UNSPECIFIED; 3] || full_range_flag {
        let [colour_primaries, transfer_characteristics, matrix_coefficients] = codes;
        boxes.extend(encoded(&Colr::Nclx {
            colour_primaries,
            transfer_characteristics,
            matrix_coefficients,
            full_range_flag,
        })?);
    }
    boxes.extend(colour.mastering_metadata.as_ref().and_then(mastering_box).unwrap_or_default());
    if let (Some(brightest), Some(average)) = (&colour.max_cll, &colour.max_fall) {
        let nits = |level: u64| u16::try_from(level).unwrap_or(u16::MAX).to_be_bytes();
        boxes.extend(boxed(b"clli", &[&nits(**brightest), &nits(**average)]));
    }
    Ok(boxes)
}

fn mastering_box(display: &MasteringMetadata) -> Option<Vec<u8>> {
    let coordinates = [
        display.primary_g_chromaticity_x.as_deref()?,
        display.primary_g_chromaticity_y.as_deref()?,
        display.primary_b_chromaticity_x.as_deref()?,
        display.primary_b_chromaticity_y.as_deref()?,
        display.primary_r_chromaticity_x.as_deref()?,
        display.primary_r_chromaticity_y.as_deref()?,
        display.white_point_chromaticity_x.as_deref()?,
        display.white_point_chromaticity_y.as_deref()?,
    ]
    .map(|coordinate| ((coordinate * 50_000.0).round() as u16).to_be_bytes());
    let luminances = [display.luminance_max.as_deref()?, display.luminance_min.as_deref()?]
        .map(|nits| ((nits * 10_000.0).round() as u32).to_be_bytes());
    Some(boxed(b"mdcv", &[coordinates.as_flattened(), luminances.as_flattened()]))
}

fn dolby_vision_box(entry: &TrackEntry) -> Option<Vec<u8>> {
    entry.block_addition_mapping.iter().find_map(|mapping| {
        let kind = u32::try_from(*mapping.block_add_id_type).ok()?.to_be_bytes();
        let record = mapping.block_add_id_extra_data.as_deref()?;
        matches!(&kind, b"dvcC" | b"dvvC").then(|| boxed(&kind, &[record]))
    })
}

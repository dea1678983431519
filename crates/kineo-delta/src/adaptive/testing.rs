//! Shortcuts for the unit tests of the codecs.

use super::model::Model;
use super::range::{RangeDecoder, RangeEncoder};

pub(crate) fn encoder() -> Model<RangeEncoder> {
    Model::new(RangeEncoder::default())
}

pub(crate) fn decoder(payload: &[u8]) -> Model<RangeDecoder> {
    Model::new(RangeDecoder::new(payload.to_vec()))
}

pub(crate) fn payload(encoder: &RangeEncoder) -> Vec<u8> {
    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    payload
}

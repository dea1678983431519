//! Shortcuts for the unit tests of this codec.

use super::model::Model;
use super::range::{RangeDecoder, RangeEncoder};

pub(super) fn encoder() -> Model<RangeEncoder> {
    Model::new(RangeEncoder::default())
}

pub(super) fn decoder(payload: &[u8]) -> Model<RangeDecoder> {
    Model::new(RangeDecoder::new(payload.to_vec()))
}

pub(super) fn payload(encoder: &RangeEncoder) -> Vec<u8> {
    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    payload
}

//! Integers as sequences of binary decisions, in the manner of Exp-Golomb codes: a bit length, then the bits.

use super::context::{Context, context};
use super::model::{EVEN_ODDS, Model};
use super::range::Coder;
use super::tuning::{BIT_TRUST_ALONE, BIT_TRUST_PAIRED, ESCAPE_PRIOR, NODE_TRUST_ALONE, NODE_TRUST_PAIRED};

/// A count is coded in strides of this size, and then in smaller ones.
const LONG_STRIDE: i64 = 4;
const SHORT_STRIDES: [i64; 2] = [2, 1];

const LONGEST_NUMBER_BITS: i64 = 51;
const LONGEST_ESCAPE_BITS: i64 = 32;
/// Raw bits go to the range coder this many at a time.
const DIGIT_BITS: i64 = 8;

/// One decision in the binary tree that codes a number.
#[derive(Clone, Copy)]
enum Node {
    /// Is the count at least `so_far + stride`?
    Count { so_far: i64, stride: i64 },
    /// Is a number of this bit length negative?
    Sign { length: i64 },
    /// Is the bit at `place` set? `prefix` is the bits above it, with the number's sign.
    Bit { prefix: i64, place: i64 },
}

impl Node {
    /// Returns `context` hashed further with this node, so that each node learns on its own.
    #[inline(always)]
    fn extend(self, context: Context) -> Context {
        // These are part of the format.
        const COUNT_KIND: u32 = 0;
        const SIGN_KIND: u32 = 1;
        const BIT_KIND: u32 = 2;
        match self {
            Node::Count { so_far, stride } => context.with(so_far as u32).with(stride as u32).with(COUNT_KIND),
            Node::Sign { length } => context.with(length as u32).with(0).with(SIGN_KIND),
            Node::Bit { prefix, place } => context.with(prefix as u32).with(place as u32).with(BIT_KIND),
        }
    }

    /// Returns the trust of each context, when there are `N`.
    #[inline(always)]
    fn trust<const N: usize>(self) -> i64 {
        const { assert!(N == 1 || N == 2, "the trusts were fitted for one context and for two") };
        match self {
            Node::Count { .. } | Node::Sign { .. } if N == 1 => NODE_TRUST_ALONE,
            Node::Count { .. } | Node::Sign { .. } => NODE_TRUST_PAIRED,
            Node::Bit { .. } if N == 1 => BIT_TRUST_ALONE,
            Node::Bit { .. } => BIT_TRUST_PAIRED,
        }
    }
}

impl<C: Coder> Model<C> {
    #[inline(always)]
    fn node<const N: usize>(&mut self, contexts: [Context; N], node: Node, input: bool) -> bool {
        let contexts = contexts.map(|context| node.extend(context));
        self.decide(EVEN_ODDS, contexts, [node.trust::<N>(); N], input)
    }

    /// Codes a count from 0 to `largest`, which is 3 more than a multiple of 4: in fours, then a two, then a one.
    pub(crate) fn count<const N: usize>(&mut self, contexts: [Context; N], largest: i64, input: i64) -> i64 {
        let mut so_far = 0;
        while so_far + LONG_STRIDE <= largest {
            let node = Node::Count { so_far, stride: LONG_STRIDE };
            let reaches = self.node(contexts, node, input >= so_far + LONG_STRIDE);
            if !reaches {
                break;
            }
            so_far += LONG_STRIDE;
        }
        for stride in SHORT_STRIDES {
            let reaches = self.node(contexts, Node::Count { so_far, stride }, input >= so_far + stride);
            so_far += stride * i64::from(reaches);
        }
        so_far
    }

    /// Codes a number of magnitude below 2^51: its bit length, its sign, then its bits from the top. Exact values are
    /// learned, so one that comes often costs little.
    pub(crate) fn number<const N: usize>(&mut self, contexts: [Context; N], input: i64) -> i64 {
        let input_magnitude = input.abs();
        let input_length = i64::BITS - input_magnitude.leading_zeros();
        let length = self.count(contexts, LONGEST_NUMBER_BITS, input_length.into());
        if length == 0 {
            return 0;
        }
        let negative = self.node(contexts, Node::Sign { length }, input < 0);
        let sign = if negative { -1 } else { 1 };

        // The length implies the top bit.
        let mut magnitude = 1;
        for place in (0..length - 1).rev() {
            let input_bit = (input_magnitude >> place) & 1 == 1;
            let bit = self.node(contexts, Node::Bit { prefix: magnitude * sign, place }, input_bit);
            magnitude = 2 * magnitude + i64::from(bit);
        }
        magnitude * sign
    }

    /// Codes a magnitude below 2^32 as an Elias gamma code of one more than it. Only the length is learned.
    pub(crate) fn escape(&mut self, input: i64) -> i64 {
        let input = input + 1;
        // The bits below the top one, counted in unary.
        let mut length = 0;
        while length < LONGEST_ESCAPE_BITS {
            let is_longer = self.expect(ESCAPE_PRIOR, [context!(Escape, length)], input >> length > 1);
            if !is_longer {
                break;
            }
            length += 1;
        }
        let low_bits = self.raw(length, input);
        (1 << length) + low_bits - 1
    }

    /// Codes the lowest `count` bits of `input` at even odds, from the top.
    #[inline(always)]
    pub(crate) fn raw(&mut self, count: i64, input: i64) -> i64 {
        let mut value = 0;
        let mut bits_left = count;
        while bits_left > 0 {
            let digit_bits = bits_left.min(DIGIT_BITS);
            bits_left -= digit_bits;
            let radix = 1_u32 << digit_bits;
            let digit = if C::ENCODING { (input >> bits_left) as u32 % radix } else { self.coder.peek(radix) };
            self.coder.narrow(digit, 1, radix);
            value = value * i64::from(radix) + i64::from(digit);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::{decoder, encoder, payload};

    fn check_numbers<const N: usize>(contexts: [Context; N], numbers: &[i64], bytes: &[u8]) {
        let mut encoder = encoder();
        let mut decoder = decoder(bytes);
        for &number in numbers {
            assert_eq!(encoder.number(contexts, number), number);
            assert_eq!(decoder.number(contexts, 0), number);
        }
        assert_eq!(payload(&encoder.coder), bytes);
    }

    #[test]
    fn numbers_have_fixed_bytes() {
        let bytes = [0xED, 0xEB, 0x39, 0x84, 0x47, 0x4E, 0xB6, 0xB2, 0, 0, 0, 0, 0];
        check_numbers([context!(Slot)], &[0, 1, -1, 1000, 1000, 1 - (1 << 51)], &bytes);
        check_numbers([context!(Slot), context!(Slot, 1)], &[5, 5, -5], &[0x9A, 0x66]);
    }

    #[test]
    fn escapes_have_fixed_bytes() {
        let bytes = [0xB6, 0x51, 0x44, 0x2B, 0xB1, 0, 0, 0, 0, 0];
        let mut encoder = encoder();
        let mut decoder = decoder(&bytes);
        for magnitude in [0, 1, 300, u32::MAX.into()] {
            assert_eq!(encoder.escape(magnitude), magnitude);
            assert_eq!(decoder.escape(0), magnitude);
        }
        assert_eq!(payload(&encoder.coder), bytes);
    }
}

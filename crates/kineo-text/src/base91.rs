//! Thirteen bits in two characters.

use crate::Error;

const NOT_A_DIGIT: u8 = 0xFF;

/// The character of each digit, and the digit of each byte.
const TABLES: ([u8; 91], [u8; 256]) = {
    let (mut characters, mut digits) = ([0; 91], [NOT_A_DIGIT; 256]);
    let (mut character, mut digit) = (b'!', 0);
    while character <= b'~' {
        if !matches!(character, b'"' | b'\\' | b'/') {
            (characters[digit], digits[character as usize]) = (character, digit as u8);
            digit += 1;
        }
        character += 1;
    }
    (characters, digits)
};

pub(crate) fn encode(bytes: &[u8], text: &mut String) {
    text.reserve(bytes.len() / 13 * 16 + 16);
    let mut push = |digit: u32| text.push(char::from(TABLES.0[digit as usize]));
    let (mut bits, mut count) = (0_u32, 0);
    for &byte in bytes {
        bits |= u32::from(byte) << count;
        count += 8;
        if count >= 13 {
            push(bits % 8192 % 91);
            push(bits % 8192 / 91);
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    if count > 0 {
        push(bits % 91);
    }
    if count > 6 {
        push(bits / 91);
    }
}

pub(crate) fn decode(text: &str, bytes: &mut Vec<u8>) -> Result<(), Error> {
    bytes.reserve(text.len() / 16 * 13 + 13);
    let digit = |offset: usize| match TABLES.1[usize::from(text.as_bytes()[offset])] {
        NOT_A_DIGIT => Err(Error::Character { offset }),
        digit => Ok(u32::from(digit)),
    };
    let (mut bits, mut count) = (0_u32, 0);
    for offset in (0..text.len()).step_by(2) {
        let (group, width) =
            if offset + 1 < text.len() { (digit(offset)? + 91 * digit(offset + 1)?, 13) } else { (digit(offset)?, 6) };
        if group >> width != 0 {
            return Err(Error::Character { offset });
        }
        bits |= group << count;
        count += width;
        while count >= 8 {
            bytes.push(bits as u8);
            (bits, count) = (bits >> 8, count - 8);
        }
    }
    if bits == 0 { Ok(()) } else { Err(Error::Character { offset: text.len() - 1 }) }
}

//! The JSON inside a binary glTF file, which is where its names are.

const MAGIC_AND_VERSION: &[u8] = b"glTF\x02\0\0\0";
const JSON_CHUNK: &[u8; 4] = b"JSON";
const BINARY_CHUNK: &[u8; 4] = b"BIN\0";
const LENGTH_BYTES: usize = 4;
const CHUNK_ALIGNMENT: usize = 4;

/// Values that glTF gives a meaning. Replacing one would break the file, even if a player has it as a name.
const KEYWORDS: &str = "2.0 SCALAR VEC2 VEC3 VEC4 MAT2 MAT3 MAT4 OPAQUE MASK BLEND LINEAR STEP CUBICSPLINE translation \
    rotation scale weights perspective orthographic directional point spot image/png image/jpeg image/webp image/ktx2";

/// Returns whether a string must stay. `key` is that of its member, or of the list that it is in.
pub(super) fn is_keyword(key: &str, text: &str) -> bool {
    match key {
        "name" => false,
        "extensionsUsed" | "extensionsRequired" => true,
        "uri" => text.starts_with("data:"),
        _ => KEYWORDS.split(' ').any(|keyword| keyword == text),
    }
}

/// The two chunks that glTF defines. Any other is left behind, since it could hold anything.
pub(super) struct Glb<'a> {
    pub(super) json: &'a str,
    pub(super) binary: Option<&'a [u8]>,
}

impl<'a> Glb<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let chunks = bytes.strip_prefix(MAGIC_AND_VERSION)?.get(LENGTH_BYTES..)?;
        let (json, rest) = split_chunk(chunks, JSON_CHUNK)?;
        let binary = split_chunk(rest, BINARY_CHUNK).map(|(binary, _)| binary);
        Some(Glb { json: str::from_utf8(json).ok()?, binary })
    }

    /// Returns `None` if the file would be too long for its header.
    pub(super) fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut json = self.json.as_bytes().to_vec();
        json.resize(json.len().next_multiple_of(CHUNK_ALIGNMENT), b' ');
        let mut chunks = Vec::new();
        put_chunk(&mut chunks, JSON_CHUNK, &json)?;
        if let Some(binary) = self.binary {
            put_chunk(&mut chunks, BINARY_CHUNK, binary)?;
        }
        let length = u32::try_from(MAGIC_AND_VERSION.len() + LENGTH_BYTES + chunks.len()).ok()?;
        Some([MAGIC_AND_VERSION, &length.to_le_bytes(), &chunks].concat())
    }
}

/// Returns the content of the first chunk if it is of this sort, and the bytes after it.
fn split_chunk<'a>(bytes: &'a [u8], sort: &[u8; 4]) -> Option<(&'a [u8], &'a [u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.strip_prefix(sort)?.split_at_checked(u32::from_le_bytes(*length).try_into().ok()?)
}

fn put_chunk(out: &mut Vec<u8>, sort: &[u8; 4], content: &[u8]) -> Option<()> {
    out.extend(u32::try_from(content.len()).ok()?.to_le_bytes());
    out.extend(sort);
    out.extend(content);
    Some(())
}

--!strict
-- The JSON inside a binary glTF file, which is where its names are.

local MAGIC_AND_VERSION = "glTF\2\0\0\0"
local JSON_CHUNK, BINARY_CHUNK = "JSON", "BIN\0"
local HEADER_BYTES, CHUNK_HEADER_BYTES = 12, 8
local CHUNK_ALIGNMENT = 4
local EMBEDDED = "data:"

-- Values that glTF gives a meaning. Replacing one would break the file, even if a player has it as a name.
local KEYWORDS = string.split(
	"2.0 SCALAR VEC2 VEC3 VEC4 MAT2 MAT3 MAT4 OPAQUE MASK BLEND LINEAR STEP CUBICSPLINE translation rotation scale "
		.. "weights perspective orthographic directional point spot image/png image/jpeg image/webp image/ktx2",
	" "
)

-- Returns the content of the chunk that follows the first `offset` bytes, if it is of this sort.
local function chunkAfter(bytes: string, offset: number, sort: string): string?
	local start = offset + CHUNK_HEADER_BYTES
	if #bytes < start then
		return nil
	end
	local length: number, foundSort: string = string.unpack("<I4c4", bytes, offset + 1)
	return if foundSort == sort and start + length <= #bytes then string.sub(bytes, start + 1, start + length) else nil
end

local function chunk(sort: string, content: string): string
	return string.pack("<I4", #content) .. sort .. content
end

local Glb = {}

-- Whether a string must stay. `key` is that of its member, or of the list that it is in.
function Glb.isKeyword(key: string, text: string): boolean
	if key == "extensionsUsed" or key == "extensionsRequired" then
		return true
	elseif key == "uri" then
		return string.sub(text, 1, #EMBEDDED) == EMBEDDED
	end
	return key ~= "name" and table.find(KEYWORDS, text) ~= nil
end

-- Returns the JSON, unless this is no binary glTF, and the binary chunk if there is one. Any other chunk is left behind.
function Glb.read(bytes: string): (string?, string?)
	local isGlb = string.sub(bytes, 1, #MAGIC_AND_VERSION) == MAGIC_AND_VERSION
	local json = if isGlb then chunkAfter(bytes, HEADER_BYTES, JSON_CHUNK) else nil
	if not json or not utf8.len(json) then
		return nil, nil
	end
	return json, chunkAfter(bytes, HEADER_BYTES + CHUNK_HEADER_BYTES + #json, BINARY_CHUNK)
end

function Glb.write(json: string, binary: string?): string
	local chunks = chunk(JSON_CHUNK, json .. string.rep(" ", -#json % CHUNK_ALIGNMENT))
	if binary then
		chunks ..= chunk(BINARY_CHUNK, binary)
	end
	return MAGIC_AND_VERSION .. string.pack("<I4", HEADER_BYTES + #chunks) .. chunks
end

return Glb

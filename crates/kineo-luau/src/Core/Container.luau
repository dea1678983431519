--!strict
-- Checksummed records, and finding those that are intact.

local Bytes = require("./Bytes")
local Types = require("./Types")
local crc = require("./Crc")

type Record = Types.Record

local MAGIC = "\x89KINEO"
local SYNC = "\xF5\x4B\xB1"
local ESCAPES: { [string]: string } = { ["\xF5\x4B"] = "\xF5\x4C\0", ["\xF5\x4C"] = "\xF5\x4C\1" }
local UNESCAPES: { [string]: string } = { ["\0"] = "\xF5\x4B", ["\1"] = "\xF5\x4C" }

local function sealed(bytes: string): string
	return bytes .. string.pack("<I4", crc(bytes))
end

local function encode(record: Record): string
	local body, header: Types.Writer = record.body or "", Bytes.writer()
	local isEscaped = string.find(body, SYNC, 1, true) ~= nil
	if isEscaped then
		body = string.gsub(body, "\xF5[\x4B\x4C]", ESCAPES)
	end
	header.byte(record.kind)
	header.byte(if isEscaped then 4 else 0)
	header.varint(#body)
	header.byte(#record.head)
	return sealed(SYNC .. header.take() .. record.head) .. sealed(body)
end

-- The record that starts at `at`, and where the next does. It fails unless the header is intact and the body fits.
local function decode(file: string, at: number): (Record, number)
	local reader: Types.Reader = Bytes.reader(file, at + #SYNC)
	local kind, flags, size = reader.byte(), reader.byte(), reader.count()
	if flags % 4 > 0 then
		reader.count()
	end
	local head = reader.bytes(reader.byte())
	local function isSealed(bytes: string): boolean
		return string.unpack("<I4", reader.bytes(4)) == crc(bytes)
	end
	assert(isSealed(string.sub(file, at, #file - reader.left())) and flags < 8 and size + 4 <= reader.left())
	local stored = reader.bytes(size)
	local body: string? = if not isSealed(stored)
		then nil
		elseif flags >= 4 then (string.gsub(stored, "\xF5\x4C(.)", UNESCAPES))
		else stored
	return { kind = kind, head = head, body = body, compression = flags % 4 }, #file - reader.left() + 1
end

local Container = {}

function Container.write(records: { Record }, pause: (() -> ())?): string
	local parts, index: Types.Writer = { MAGIC .. "\1\xFE" }, Bytes.writer()
	index.varint(#records)
	for _, record in records do
		table.insert(parts, encode(record))
		index.byte(record.kind)
		index.varint(#parts[#parts])
		index.run(record.head)
		if pause then
			pause()
		end
	end
	local last = encode({ kind = 0, head = "", body = index.take() })
	return table.concat(parts) .. last .. string.pack("<I4", #last)
end

-- Every record whose header is intact, and whether the file was finished. A damaged body is left out.
-- The whole file is in memory, so scanning costs no more than using the index.
function Container.read(file: string, pause: (() -> ())?): ({ Record }, boolean)
	local version, complement = string.byte(file .. string.rep("\0", 8), 7, 8)
	if string.sub(file, 1, 6) == MAGIC and version + complement == 255 and version ~= 1 then
		error(`this replay has format version {version}; update Kineo`, 0)
	end
	local records: { Record }, isFinished, from = {}, false, 1
	while true do
		local at = string.find(file, SYNC, from, true)
		if not at then
			return records, isFinished
		end
		local isIntact, record, after = pcall(decode, file, at)
		from = if isIntact then after else at + 1
		if isIntact then
			isFinished = record.kind == 0
			table.insert(records, record)
		end
		if pause then
			pause()
		end
	end
end

local function readHead(record: Record): Types.Numbered
	local head: Types.Reader = Bytes.reader(record.head)
	local serial = head.count()
	return { serial = serial, name = head.bytes(head.left()), record = record }
end

-- The records of the wanted kinds, in the order of their serials. One whose head is malformed is left out.
function Container.bySerial(records: { Record }, isWanted: (kind: number) -> boolean): { Types.Numbered }
	local numbered: { Types.Numbered } = {}
	for _, record in records do
		if isWanted(record.kind) then
			local isIntact, item = pcall(readHead, record)
			if isIntact then
				table.insert(numbered, item)
			end
		end
	end
	table.sort(numbered, function(one: Types.Numbered, other: Types.Numbered): boolean
		return one.serial < other.serial
	end)
	return numbered
end

return Container

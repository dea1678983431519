--!strict
-- What a replay holds, as records and back.

local Bytes = require("./Bytes")
local Codecs = require("./Codecs")
local Container = require("./Container")
local NoteRecords = require("./NoteRecords")
local Parts = require("./Parts")
local Schema = require("./Schema")
local Structure = require("./Structure")
local Types = require("./Types")

local SCHEMA, BLOCK, PART, LAST_PART = 0x81, 0x82, 0x83, 0x84
local STRUCTURE, LATENESS = 0x0B, 0x0C
-- A structure is written twice, in case one copy is damaged.
local STRUCTURE_COPIES = 2
local LONGEST = 2 * (2 ^ 52 - 1)
local COMPRESSIONS = { "gzip", "zstd", "an unknown method" }

local File = {}

local function writeHead(block: Types.Block): string
	local out: Types.Writer = Bytes.writer()
	out.byte(2 * block.codec + (if block.afterLoss then 1 else 0))
	for _, count in { block.stream, block.sequence, block.frames, block.rows } do
		out.varint(count)
	end
	out.signed(block.first)
	out.varint(block.last - block.first)
	return out.take()
end

local function readHead(input: Types.Reader, tracks: number): Types.Block
	local flags, stream = input.byte(), input.count()
	if not Codecs[flags // 2] or stream > tracks then
		error("this replay has a sort of block that this release does not know; update Kineo", 0)
	end
	local sequence, frames, rows, first = input.count(), input.count(), input.count(), input.signed()
	return {
		stream = stream,
		sequence = sequence,
		codec = flags // 2,
		afterLoss = flags % 2 == 1,
		frames = frames,
		rows = rows,
		first = first,
		last = first + input.count(),
	}
end

local function ofKind(records: { Types.Record }, wanted: number): { Types.Numbered }
	return Container.bySerial(records, function(kind: number): boolean
		return kind == wanted
	end)
end

-- Also returns whether the file has a structure that cannot be used. Then the fields stay flat.
local function applyStructure(records: { Types.Record }, flat: Types.Schema): (Types.Schema, boolean)
	local copies = ofKind(records, STRUCTURE)
	for index = #copies, math.max(#copies - STRUCTURE_COPIES + 1, 1), -1 do
		local body = copies[index].record.body
		if body then
			local fits, schema = pcall(Structure.read, body, flat)
			if fits then
				return schema, false
			end
		end
	end
	return flat, #copies > 0
end

local function readLateness(records: { Types.Record }): number
	local copies = ofKind(records, LATENESS)
	for index = #copies, 1, -1 do
		local isIntact, micros = pcall(Bytes.reader(copies[index].record.body or "").whole)
		if isIntact then
			return if type(micros) == "number" then math.min(micros, LONGEST) else LONGEST
		end
	end
	return 0
end

-- No event may be stored late.
function File.write(contents: Types.Contents, pause: (() -> ())?): string
	local records: { any }, serial, notes = {}, 0, contents.notes
	local function note(kind: number, name: string, body: string)
		local head: Types.Writer = Bytes.writer()
		head.varint(serial)
		serial += 1
		table.insert(records, { kind = kind, head = head.take() .. name, body = body })
	end
	local schema: string = Schema.write(contents.schema, contents.from, contents.to)
	local structure: string = Structure.write(contents.schema)
	local function describe()
		note(SCHEMA, "", schema)
		if structure ~= "" then
			note(STRUCTURE, "", structure)
		end
	end
	describe()
	-- Before the blocks, so that a file that is cut short still has them.
	NoteRecords.write(notes, note)
	for _, record in notes.unknown do
		table.insert(records, record)
	end
	for index = 1, math.max(#contents.blocks, 1) do
		local block: Types.Block? = contents.blocks[index]
		if block then
			table.insert(records, { kind = BLOCK, head = writeHead(block), body = block.payload })
		end
		if index == 1 then
			describe()
		end
	end
	return Container.write(records, pause)
end

function File.read(file: string, pause: (() -> ())?): Types.Contents
	local records: { any }, isFinished: boolean = Container.read(file, pause)
	local schemaBytes: string? = nil
	for _, record in records do
		if record.compression > 0 and record.kind ~= 0 then
			local method = COMPRESSIONS[record.compression]
			error(
				`this replay is compressed with {method}, which Luau cannot read; use kineo repack --compression none`,
				0
			)
		elseif record.kind == 0x80 or record.kind > LAST_PART then
			error("this replay has a required record that this release does not know; update Kineo", 0)
		end
		schemaBytes = schemaBytes or (if record.kind == SCHEMA then record.body else nil)
	end
	if not schemaBytes then
		error("this is not a Kineo replay, or its schema is lost", 0)
	end
	local flat: Types.Schema, from: number?, to: number? = Schema.read(schemaBytes)
	local schema, isStructureLost = applyStructure(records, flat)
	local blocks: { Types.Block }, parts: Types.PartIndex = {}, {}
	for _, record in records do
		if record.kind == PART then
			Parts.add(parts, record, #schema.tracks)
		end
	end
	for _, record in records do
		if record.kind == BLOCK or record.kind == LAST_PART then
			local block = readHead(Bytes.reader(record.head), #schema.tracks)
			local earlier: Types.PartRun? = Parts.take(parts, block)
			if record.kind == BLOCK then
				block.payload = record.body
			else
				Parts.finish(block, earlier, record.body)
			end
			table.insert(blocks, block)
		end
	end
	Parts.addUnfinished(parts, blocks)
	return {
		schema = schema,
		from = from,
		to = to,
		notes = NoteRecords.read(records),
		blocks = blocks,
		finished = isFinished,
		lateness = readLateness(records),
		isStructureLost = isStructureLost,
	}
end

return File

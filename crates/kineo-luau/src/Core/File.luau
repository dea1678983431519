--!strict
-- What a replay holds, as records and back.

local Bytes = require("./Bytes")
local Container = require("./Container")
local NoteRecords = require("./NoteRecords")
local Schema = require("./Schema")
local Types = require("./Types")

local SCHEMA, BLOCK = 0x81, 0x82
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
	if flags > 3 or stream > tracks then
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

function File.write(contents: Types.Contents, pause: (() -> ())?): string
	local records: { any }, serial, notes = {}, 0, contents.notes
	local function note(kind: number, name: string, body: string)
		local head: Types.Writer = Bytes.writer()
		head.varint(serial)
		serial += 1
		table.insert(records, { kind = kind, head = head.take() .. name, body = body })
	end
	local schema: string = Schema.write(contents.schema, contents.from, contents.to)
	note(SCHEMA, "", schema)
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
			note(SCHEMA, "", schema)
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
		elseif record.kind >= 0x80 and record.kind ~= SCHEMA and record.kind ~= BLOCK then
			error("this replay has a required record that this release does not know; update Kineo", 0)
		end
		schemaBytes = schemaBytes or (if record.kind == SCHEMA then record.body else nil)
	end
	if not schemaBytes then
		error("this is not a Kineo replay, or its schema is lost", 0)
	end
	local schema: Types.Schema, from: number?, to: number? = Schema.read(schemaBytes)
	local blocks: { Types.Block } = {}
	for _, record in records do
		if record.kind == BLOCK then
			table.insert(blocks, readHead(Bytes.reader(record.head), #schema.tracks))
			blocks[#blocks].payload = record.body
		end
	end
	return {
		schema = schema,
		from = from,
		to = to,
		notes = NoteRecords.read(records),
		blocks = blocks,
		finished = isFinished,
	}
end

return File

--!strict
-- The named spans of a recording, and their records.

local Bytes = require("./Bytes")
local Notes = require("./Notes")
local Types = require("./Types")
local Whole = require("./Whole")

-- How a chapter ends: with the recording, just before a time, or with that time.
local OPEN, BEFORE, AT = 0, 1, 2

local Chapters = {}

-- It fails if the record is malformed.
function Chapters.read(body: string): Types.Chapters
	local input: Types.Reader = Bytes.reader(body)
	local chapters: Types.Chapters = {}
	while input.left() > 0 do
		local number = input.whole()
		local name = input.text()
		local start = input.time()
		local sort = input.byte()
		assert(sort <= AT, "a chapter's end is malformed")
		local ending = if sort == OPEN then nil else input.time()
		chapters[number] = { name = name, start = start, ending = ending, includesEnd = sort == AT }
	end
	return chapters
end

function Chapters.write(chapters: Types.Chapters): string
	local out: Types.Writer = Bytes.writer()
	for _, number in Notes.sortedKeys(chapters, Whole.less) do
		local chapter = chapters[number]
		out.varint(number)
		out.run(chapter.name)
		out.signed(chapter.start)
		if chapter.ending then
			out.byte(if chapter.includesEnd then AT else BEFORE)
			out.signed(chapter.ending)
		else
			out.byte(OPEN)
		end
	end
	return out.take()
end

-- The last time that belongs to a chapter.
function Chapters.last(chapter: Types.StoredChapter): number
	local ending = chapter.ending or math.huge
	return if chapter.includesEnd then ending else ending - 1
end

-- Those that lie between two times, wholly or in part.
function Chapters.within(chapters: Types.Chapters, from: number, to: number): Types.Chapters
	local kept: Types.Chapters = {}
	for number, chapter in chapters do
		if math.max(chapter.start, from) <= math.min(Chapters.last(chapter), to) then
			kept[number] = chapter
		end
	end
	return kept
end

-- The same, cut to those times and in the order of their starts.
function Chapters.list(chapters: Types.Chapters, from: number, to: number): { Types.Chapter }
	local function startOf(number: Types.Whole): number
		return math.max(chapters[number].start, from)
	end
	local function isEarlier(one: Types.Whole, other: Types.Whole): boolean
		return if startOf(one) == startOf(other) then Whole.less(one, other) else startOf(one) < startOf(other)
	end

	local list: { Types.Chapter } = {}
	for index, number in Notes.sortedKeys(Chapters.within(chapters, from, to), isEarlier) do
		local ending = math.min(chapters[number].ending or to, to)
		list[index] = { name = chapters[number].name, startTime = startOf(number) / 1e6, endTime = ending / 1e6 }
	end
	return list
end

return Chapters

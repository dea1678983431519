--!strict
--!native
-- Ints, bools, text and bytes, in the predictive codec.

local Context = require("./Context")
local Tables = require("./Tables")
local T = require("./Tuning")
local Types = require("./Types")
local Whole = require("./Whole")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics
local LONGEST_BLOB = 2 ^ 24

local Discrete = {}

local function codeBits(model: Types.Model, cell: number, old: number, wanted: number): number
	local highest = math.max(31 - bit32.countlz(bit32.bxor(old, wanted)), 0)
	local top = model.length(28, highest, with(topics.TopBit, cell), with(with(topics.TopBitByValue, cell), old))
	local prefix = old // 2 ^ top
	prefix += 1 - 2 * (prefix % 2)
	for place = top - 1, 0, -1 do
		local function context(topic: number, detail: number): number
			return with(with(with(topic, cell), place), detail)
		end
		local byDistance = with(context(topics.BitByDistance, 2 * prefix - old // 2 ^ place), 2 * old // 2 ^ place % 2)
		local byPrefix, byValue = context(topics.BitByPrefix, prefix), with(context(topics.BitByValue, prefix), old)
		local trust: { number } = T.VALUE_TRUST
		local bit =
			model.decide(0, wanted // 2 ^ place % 2 == 1, byPrefix, trust[1], byValue, trust[2], byDistance, trust[3])
		prefix = 2 * prefix + (if bit then 1 else 0)
	end
	return Whole.wrap(prefix)
end

-- Codes the value that follows `old` in `cell`. `changes` says what else changed in the row.
function Discrete.cell(
	model: Types.Model,
	rhythm: Types.Rhythm,
	cell: number,
	changes: number,
	old: number,
	wanted: number
): number
	local age: number, trust: { number } = Tables.bucket(rhythm.age), T.SAME_TRUST
	rhythm.age = math.min(rhythm.age + 1, T.CALM_AFTER)
	local byChanges, byValue =
		with(with(topics.SameByChanges, cell), changes), with(with(with(topics.SameByValue, cell), old), age)
	local byRhythm = with(with(with(topics.SameByRhythm, cell), rhythm.interval), age)
	if model.decide(T.SAME_PRIOR, wanted == old, byChanges, trust[1], byValue, trust[2], byRhythm, trust[3]) then
		return old
	end
	local echo: number = Whole.wrap(old + rhythm.jump)
	local byJump = with(with(with(topics.EchoByJump, cell), rhythm.echoes), rhythm.jump)
	local byOld = with(with(with(topics.EchoByValue, cell), old), rhythm.jump)
	local echoed = rhythm.jump ~= 0
		and model.decide(T.ECHO_PRIOR, wanted == echo, byJump, T.ECHO_TRUST[1], byOld, T.ECHO_TRUST[2])
	local new = if echoed then echo else codeBits(model, cell, old, wanted)
	rhythm.age, rhythm.interval, rhythm.jump = 0, age, Whole.wrap(new - old)
	rhythm.echoes = (2 * rhythm.echoes + (if echoed then 1 else 0)) % 4
	return new
end

-- Codes the blob that follows `old`. The dictionary has the field's short blobs so far. Also gives whether it was
-- coded as changed.
function Discrete.blob(
	model: Types.Model,
	dictionary: { string },
	field: number,
	old: string,
	wanted: string
): (string, boolean)
	local byField = with(topics.SameBlob, field)
	local byOld = with(byField, #old)
	for at = 1, math.min(#old, 8) do
		byOld = with(byOld, (string.byte(old, at)))
	end
	if model.expect(0, old == wanted, byField, byOld) then
		return old, false
	end
	local entry = model.number(table.find(dictionary, wanted) or 0, with(topics.BlobEntry, field), byOld)
	if entry ~= 0 then
		return dictionary[entry] or error("a blob is recalled but never seen", 0), true
	end
	local length = math.abs(model.number(#wanted, with(topics.BlobLength, field)))
	if length > LONGEST_BLOB then
		error(`a value of {length} bytes is over the limit of {LONGEST_BLOB}`, 0)
	end
	local bytes, topic, before = buffer.create(length), with(topics.BlobByte, field), 0
	for at = 1, length do
		local byte, prefix = if at <= #wanted then string.byte(wanted, at) else 0, 1
		local first, second = with(topic, 0), with(topic, 1 + before)
		local third = with(topic, 257 + (if at <= #old then string.byte(old, at) else 0))
		for place = 7, 0, -1 do
			local bit = model.expect(
				0,
				bit32.extract(byte, place) == 1,
				with(first, prefix),
				with(second, prefix),
				with(third, prefix)
			)
			prefix = 2 * prefix + (if bit then 1 else 0)
		end
		before = prefix - 256
		buffer.writeu8(bytes, at - 1, before)
		model.checkEnd()
	end
	if #dictionary < 256 and length <= 128 then
		table.insert(dictionary, buffer.tostring(bytes))
	end
	return buffer.tostring(bytes), true
end

return Discrete

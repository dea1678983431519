--!strict
--!native
-- The format's terms: bytes, varints, floats and runs.

local Types = require("./Types")
local Whole = require("./Whole")

local LATEST = 2 ^ 52 - 1

local Bytes = {}

function Bytes.writer(): Types.Writer
	local data, size = buffer.create(64), 0

	local function reserve(count: number)
		if size + count > buffer.len(data) then
			local larger = buffer.create(2 * size + count)
			buffer.copy(larger, 0, data, 0, size)
			data = larger
		end
	end

	local function byte(value: number)
		reserve(1)
		buffer.writeu8(data, size, value)
		size += 1
	end

	local function varint(value: Types.Whole)
		if type(value) == "number" and value < 128 and size < buffer.len(data) then
			buffer.writeu8(data, size, value)
			size += 1
			return
		end
		local low: number, high: number = Whole.halves(value)
		while high > 0 or low >= 128 do
			byte(low % 128 + 128)
			low, high = low // 128 + high % 128 * 2 ^ 25, high // 128
		end
		byte(low)
	end

	return {
		byte = byte,
		varint = varint,
		signed = function(value: number)
			varint(if value < 0 then -2 * value - 1 else 2 * value)
		end,
		f32 = function(value: number)
			reserve(4)
			buffer.writef32(data, size, value)
			size += 4
		end,
		f64 = function(value: number)
			reserve(8)
			buffer.writef64(data, size, value)
			size += 8
		end,
		run = function(value: string)
			varint(#value)
			reserve(#value)
			buffer.writestring(data, size, value)
			size += #value
		end,
		take = function(): string
			return buffer.readstring(data, 0, size)
		end,
	}
end

function Bytes.reader(text: string, start: number?): Types.Reader
	local at: number = start or 1

	local function skip(size: number): number
		if size > #text - at + 1 then
			error("it is cut short", 0)
		end
		at += size
		return at - size
	end

	local function byte(): number
		return (string.byte(text, skip(1)))
	end

	local function whole(): Types.Whole
		local low, high = 0, 0
		for shift = 0, 63, 7 do
			local part = byte()
			local bits = part % 128 * 2 ^ shift
			low, high = low + bits % 2 ^ 32, high + bits // 2 ^ 32
			if part < 128 and high < 2 ^ 32 then
				return Whole.unsigned(low, high)
			end
		end
		error("a number is too long", 0)
	end

	local function count(most: number?): number
		local value = whole()
		if type(value) == "number" and value <= (most or math.huge) then
			return value
		end
		error(`a count of {value} is over its limit`, 0)
	end

	local function bytes(size: number): string
		return string.sub(text, skip(size), at - 1)
	end

	local function signed(): number
		local value = count()
		return if value % 2 == 0 then value / 2 else -(value + 1) / 2
	end

	return {
		byte = byte,
		whole = whole,
		count = count,
		signed = signed,
		time = function(): number
			local time = signed()
			return if math.abs(time) <= LATEST then time else error("a time is out of range", 0)
		end,
		f32 = function(): number
			return (string.unpack("<f", text, skip(4)))
		end,
		f64 = function(): number
			return (string.unpack("<d", text, skip(8)))
		end,
		bytes = bytes,
		run = function(): string
			return bytes(count())
		end,
		text = function(): string
			local run = bytes(count())
			return if utf8.len(run) then run else error("a text is not UTF-8", 0)
		end,
		left = function(): number
			return #text - at + 1
		end,
	}
end

return Bytes

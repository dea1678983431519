--!strict
--!native
-- The range coder, and the one probability model behind every binary decision.

local Context = require("./Context")
local Tables = require("./Tables")
local Tuning = require("./Tuning")
local Types = require("./Types")

local with: (number, number) -> number = Context.with
local chances: { number } = Tables.chances
local SETTLED: number, CURVATURE: number = Tuning.SETTLED, Tuning.CURVATURE
local FIRST_TRUST: number, OTHER_TRUST: number = Tuning.TRUST[1], Tuning.TRUST[2]

-- An entry is an i16 offset, then how much of its doubt it has lost as a u16, so that a new one is all zeros.
local function learn(entries: buffer, at: number, entry: number, trust: number, miss: number, curvature: number)
	local doubt = 65535 - entry // 65536
	local rate = doubt * trust // 16
	local offset = (entry + 32768) % 65536 - 32768 + (rate * miss + 2 ^ 20) // 2 ^ 21
	buffer.writei16(entries, at, math.clamp(offset, -32767, 32767))
	buffer.writeu16(
		entries,
		at + 2,
		65535 - doubt + (doubt * (rate * curvature // 2 ^ 14) * CURVATURE + 2 ^ 23) // 2 ^ 24
	)
end

local function carry(bytes: { number })
	for at = #bytes, 1, -1 do
		bytes[at] = (bytes[at] + 1) % 256
		if bytes[at] ~= 0 then
			return
		end
	end
end

-- A decoder of `payload`, or without one an encoder.
return function(payload: string?): Types.Model
	local encoding, input = payload == nil, buffer.fromstring(payload or "")
	local entries, output: { number } = buffer.create(4 * 2 ^ 15), {}
	-- `low` is the encoder's start of the range, or the decoder's offset within it.
	local low, range, read = 0, 2 ^ 32 - 1, 0

	local function shift()
		if encoding then
			if low >= 2 ^ 32 then
				carry(output)
			end
			table.insert(output, low // 2 ^ 24 % 256)
			low = low % 2 ^ 24 * 256
		else
			low = low % 2 ^ 24 * 256 + (if read < buffer.len(input) then buffer.readu8(input, read) else 0)
			read += 1
		end
	end
	for _ = 1, if encoding then 0 else 4 do
		shift()
	end

	local function keep(start: number, size: number)
		low, range = if encoding then low + start else low - start, size
		while range < 2 ^ 24 do
			shift()
			range *= 256
		end
	end

	local function peek(total: number): number
		return math.min(low // (range // total), total - 1)
	end

	local function narrow(start: number, size: number, total: number)
		local part = range // total
		keep(part * start, part * size)
	end

	local function raw(count: number, value: number): number
		local bits = 0
		while count > 0 do
			local total = 2 ^ math.min(count, 8)
			count -= math.min(count, 8)
			local digit = if encoding then value // 2 ^ count % total else peek(total)
			narrow(digit, 1, total)
			bits = bits * total + digit
		end
		return bits
	end

	-- A decision whose chance of being true is in 65536ths.
	local function bit(chance: number, wanted: boolean): boolean
		local bound = range * chance // 65536
		local isTrue = if encoding then wanted else low < bound
		keep(if isTrue then 0 else bound, if isTrue then bound else range - bound)
		return isTrue
	end

	local function decide(
		prior: number,
		wanted: boolean,
		first: number,
		trust1: number,
		second: number?,
		trust2: number?,
		third: number?,
		trust3: number?
	): boolean
		local at1, at2, at3 = first // 2 ^ 17 * 4, 0, 0
		local entry1, entry2, entry3, sum = buffer.readu32(entries, at1), 0, 0, buffer.readi16(entries, at1)
		if second then
			at2 = second // 2 ^ 17 * 4
			entry2, sum = buffer.readu32(entries, at2), sum + buffer.readi16(entries, at2)
		end
		if third then
			at3 = third // 2 ^ 17 * 4
			entry3, sum = buffer.readu32(entries, at3), sum + buffer.readi16(entries, at3)
		end
		local chance = chances[math.clamp((prior + sum // 8) // 8 + 513, 1, 1024)]
		local isTrue = bit(chance, wanted)
		local miss = if isTrue then 65536 - chance else -chance
		if math.abs(miss) > SETTLED then
			local curvature = chance * (65536 - chance) // 65536
			learn(entries, at1, entry1, trust1, miss, curvature)
			if second and trust2 then
				learn(entries, at2, entry2, trust2, miss, curvature)
			end
			if third and trust3 then
				learn(entries, at3, entry3, trust3, miss, curvature)
			end
		end
		return isTrue
	end

	local function expect(prior: number, wanted: boolean, first: number, second: number?, third: number?): boolean
		return decide(prior, wanted, first, FIRST_TRUST, second, OTHER_TRUST, third, OTHER_TRUST)
	end

	local function node(wanted: boolean, kind: number, a: number, b: number, first: number, second: number?): boolean
		local trust: number = (if kind == 2 then Tuning.BIT_TRUST else Tuning.NODE_TRUST)[if second then 2 else 1]
		local other = if second then with(with(with(second, a), b), kind) else nil
		return decide(0, wanted, with(with(with(first, a), b), kind), trust, other, trust)
	end

	local function length(most: number, wanted: number, first: number, second: number?): number
		local count = 0
		while count < most and node(wanted >= count + 4, 0, count, 4, first, second) do
			count += 4
		end
		for size = 2, 1, -1 do
			count += if node(wanted >= count + size, 0, count, size, first, second) then size else 0
		end
		return count
	end

	local function number(value: number, first: number, second: number?): number
		local _, wanted = math.frexp(value)
		local count = length(48, wanted, first, second)
		if count == 0 then
			return 0
		end
		local sign, prefix = if node(value < 0, 1, count, 0, first, second) then -1 else 1, 1
		for place = count - 2, 0, -1 do
			local isSet = node(math.abs(value) // 2 ^ place % 2 == 1, 2, prefix * sign % 2 ^ 32, place, first, second)
			prefix = 2 * prefix + (if isSet then 1 else 0)
		end
		return prefix * sign
	end

	local function escape(magnitude: number): number
		local count = 0
		while
			count < 32
			and expect(Tuning.ESCAPE_PRIOR, (magnitude + 1) // 2 ^ count > 1, with(Context.topics.Escape, count))
		do
			count += 1
		end
		return 2 ^ count + raw(count, magnitude + 1) - 1
	end

	local function checkEnd()
		if not encoding and read > buffer.len(input) + 3 then
			error("it is cut short", 0)
		end
	end

	-- One more byte is enough, because a decoder reads zeros past the end.
	local function finish(): string
		local bytes, last = table.clone(output), low + 2 ^ 24 - 1
		if last >= 2 ^ 32 then
			carry(bytes)
		end
		table.insert(bytes, last // 2 ^ 24 % 256)
		local data = buffer.create(#bytes)
		for at, byte in bytes do
			buffer.writeu8(data, at - 1, byte)
		end
		return buffer.tostring(data)
	end

	return {
		encoding = encoding,
		peek = peek,
		narrow = narrow,
		raw = raw,
		bit = bit,
		decide = decide,
		expect = expect,
		length = length,
		number = number,
		escape = escape,
		checkEnd = checkEnd,
		payload = finish,
	}
end

--!strict
-- Checking a config, and making a schema of it.

local Schema = require("./Schema")
local Shape = require("./Shape")
local Types = require("./Types")

local LONGEST = 2 * (2 ^ 52 - 1)

-- What kineo.toml has, and this package plays but cannot record.
local PLAYED_KEYS = { "count", "rig", "rigs", "whole", "global", "sample_on", "sample_on_change", "late_event_seconds" }

local function check(holds: any, place: string, cause: string)
	if not holds then
		error(`config, at {place}: {cause}`, 0)
	end
end

local function checkRecordable(isRecordable: any, place: string, what: string)
	check(isRecordable, place, `the Luau package plays replays that use {what}, but cannot record with it`)
end

local function checkKeys(given: any, place: string, names: string)
	check(type(given) == "table", place, "it must be a table")
	for key in given do
		checkRecordable(not table.find(PLAYED_KEYS, key), place, `the key "{key}"`)
		check(table.find(string.split(names, ", "), key), place, `there is no key "{key}"; use {names}`)
	end
end

local function choice(given: string?, place: string, names: { string }): string?
	check(given == nil or table.find(names, given), place, `there is no "{given}"; use {table.concat(names, ", ")}`)
	return given
end

-- For a kind or a role. `all` has the `flat` ones, and those that need a structure record.
local function checkFlat(given: string?, place: string, flat: { string }, all: { string })
	checkRecordable(not given or table.find(flat, given) or not table.find(all, given), place, `"{given}"`)
end

local function number(given: number?, place: string, least: number, most: number): number?
	check(
		given == nil or (type(given) == "number" and given >= least and given <= most),
		place,
		`it must be from {least} to {most}`
	)
	return given
end

local function micros(seconds: number): number
	return math.min(math.round(1e6 * seconds), LONGEST)
end

-- Each item of a list, whose names must differ.
local function each<Made>(given: any, place: string, make: (item: any, place: string) -> Made): { Made }
	local made: { Made }, names: { [string]: boolean } = {}, {}
	check(given == nil or type(given) == "table", place, "it must be a list")
	for index, item in given or {} do
		check(index == #made + 1 and index <= 1024, place, "it must be a list of up to 1,024")
		check(
			type(item) == "table" and type(item.name) == "string" and item.name ~= "" and utf8.len(item.name),
			place,
			"each needs a name"
		)
		check(not names[item.name], place, `"{item.name}" comes twice`)
		names[item.name], made[index] = true, make(item, `{place}.{item.name}`)
	end
	return made
end

local function field(given: Types.FieldConfig, place: string): Types.Field
	checkKeys(given, place, "name, kind, tolerance, unit, range, max_speed, interpolation, role, columns, personal")
	checkFlat(given.kind, `{place}.kind`, Schema.KINDS, Schema.ALL_KINDS)
	checkFlat(given.role, `{place}.role`, Schema.ROLES, Schema.ALL_ROLES)
	local kind = choice(given.kind or "nil", `{place}.kind`, Schema.KINDS)
	local made: Types.Field =
		Schema.field(given.name, kind, choice(given.unit, `{place}.unit`, { "degrees", "radians" }) == "radians")
	local tolerance, isRound =
		number(given.tolerance, `{place}.tolerance`, 0, 1e100) or 0, kind == "angle" or kind == "rotation"
	check(tolerance == 0 or made.components > 0, place, `a field of kind {kind} takes no tolerance`)
	check(not given.unit or isRound, place, `a field of kind {kind} takes no unit`)
	check(
		not given.max_speed or (made.components > 0 and not isRound),
		place,
		`a field of kind {kind} takes no max_speed`
	)
	check(
		not given.columns or #given.columns == math.max(made.components, 1),
		place,
		"it has the wrong number of columns"
	)
	local mayNameSomeone = kind == "text" or kind == "bytes" or kind == "int"
	check(given.personal == nil or mayNameSomeone, place, `a field of kind {kind} takes no personal`)
	check(given.personal == nil or type(given.personal) == "boolean", `{place}.personal`, "it must be true or false")
	made.personal = given.personal
	local range = given.range
	if range then
		local isTurn = #range == 2
			and math.abs((range[2] - range[1]) / made.turn - 1) < 1e-3
			and math.abs(range[1]) <= 2 * made.turn
		check(kind == "angle" and isTurn, `{place}.range`, "it must be one whole turn of an angle, such as { 0, 360 }")
		local quarters = math.round(4 * range[1] / made.turn) * made.turn / 4
		made.start = if made.radians and math.abs(range[1] - quarters) < 5e-3 then quarters else range[1]
	end
	if tolerance > 0 then
		local radians = math.min(if made.radians then tolerance else math.rad(tolerance), 0.105)
		made.tolerance = tolerance
		made.grid = if kind == "angle"
			then 4 * math.max(math.ceil(made.turn / (8 * tolerance)), 1)
			elseif isRound then 0.9999 * radians / math.sqrt(3)
			else 2 * tolerance
		local fits = if kind == "angle" then made.grid <= 2 ^ 30 else made.grid >= (if isRound then 1e-8 else 2e-100)
		check(fits, `{place}.tolerance`, "32-bit cells cannot honour it; 0 is exact")
	end
	made.maxSpeed, made.columns = number(given.max_speed, `{place}.max_speed`, 1e-100, math.huge), given.columns
	made.interpolation = choice(given.interpolation, `{place}.interpolation`, Schema.INTERPOLATIONS)
	local roles = if kind == "angle"
		then { "yaw", "pitch" }
		elseif isRound then { "rotation" }
		elseif made.components > 1 then { "position" }
		else {}
	made.role = choice(given.role, `{place}.role`, roles)
	return made
end

local function track(given: Types.TrackConfig, place: string): Types.Track
	checkKeys(given, place, "name, rate, sparse, max_gap, fields")
	local rate, fields = number(given.rate, `{place}.rate`, 1e-9, 1e9), each(given.fields, `{place}.fields`, field)
	local gap = number(given.max_gap, `{place}.max_gap`, 1e-6, math.huge)
	local maxGap = if gap then micros(gap) else math.floor(math.clamp(3 * (1e6 / (rate or math.huge)), 1e6, LONGEST))
	return {
		name = given.name,
		rate = rate,
		maxGap = maxGap,
		fields = fields,
		shape = Shape.new(fields, given.sparse == true),
	}
end

local function eventKind(given: any, place: string): Types.Layout
	checkKeys(given, place, "name, fields")
	local fields = each(given.fields, `{place}.fields`, field)
	return { name = given.name, fields = fields, shape = Shape.new(fields, false) }
end

local Config = {}

-- The code of the codec, the length of a block, and how many rows of one track end it sooner.
function Config.blocks(
	options: { read codec: string?, read block_seconds: number?, read block_rows: number? }
): (number, number, number?)
	local names = { "plain", "predictive", "balanced" }
	local codec = (table.find(names, choice(options.codec, "codec", names) or "predictive") :: number) - 1
	return codec,
		micros(number(options.block_seconds, "block_seconds", 1e-6, math.huge) or 30),
		number(options.block_rows, "block_rows", 1, math.huge)
end

-- Also gives the length of the rolling window.
function Config.schema(config: Types.Config): (Types.Schema, number)
	checkKeys(
		config,
		"the top",
		"up, forward, handedness, tracks, events, codec, block_seconds, block_rows, window_seconds, time_tolerance"
	)
	local schema: Types.Schema = {
		up = choice(config.up, "up", Schema.AXES) or "y",
		forward = choice(config.forward, "forward", Schema.AXES),
		handedness = choice(config.handedness, "handedness", { "right", "left" }) or "right",
		timeTolerance = math.floor(1e6 * (number(config.time_tolerance, "time_tolerance", 0, 60) or 0.0005) + 1e-3),
		tracks = each(config.tracks, "tracks", track),
		events = each(config.events, "events", eventKind),
	}
	return schema, micros(number(config.window_seconds, "window_seconds", 0, math.huge) or 30)
end

return Config

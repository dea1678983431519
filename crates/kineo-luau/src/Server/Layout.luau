--!strict
-- What a Roblox recording holds, and how it is cut into blocks.

local Types = require("../Core/Types")

-- A seek decodes a block or two, so a busy round needs short ones. A quiet round is mostly their framing, so it needs long ones.
local BLOCK_SECONDS, BLOCK_ROWS = 60, 1200

local Layout = {}

function Layout.config(settings: Types.Settings): Types.Config
	local fields: { Types.FieldConfig } = {
		{ name = "position", kind = "vec3", tolerance = settings.position_tolerance },
		{ name = "rotation", kind = "rotation", tolerance = settings.rotation_tolerance },
		{ name = "health", kind = "int" },
	}
	local tracks: { Types.TrackConfig } = {
		{ name = "players", rate = settings.rate, fields = fields },
		-- With no rate, it is sampled whenever the players are.
		{ name = "npcs", max_gap = math.max(1, 3 / settings.rate), fields = fields },
	}
	return {
		forward = "-z",
		tracks = tracks,
		events = settings.events,
		window_seconds = settings.window_seconds,
		codec = settings.codec,
		block_seconds = BLOCK_SECONDS,
		block_rows = BLOCK_ROWS,
	}
end

function Layout.writing(pause: () -> (), codec: string?): Types.WriteOptions
	return { codec = codec, block_seconds = BLOCK_SECONDS, block_rows = BLOCK_ROWS, pause = pause }
end

return Layout

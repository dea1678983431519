--!strict
--!native
-- What a replay shows at a time: each track's layers together, with children placed in the world. It has no playhead.

local Notes = require("./Notes")
local Parents = require("./Parents")
local Pose = require("./Pose")
local Schema = require("./Schema")
local Tree = require("./Tree")
local Types = require("./Types")
local Whole = require("./Whole")
local newLayer = require("./Layer")

local Scene = {}

-- Adds those of `more` whose ids are not in `cast` yet.
function Scene.unite(cast: Types.Cast, more: Types.Cast)
	for id, slice in more do
		cast[id] = cast[id] or slice
	end
end

function Scene.checkSpace(space: string)
	if space ~= "world" and space ~= "local" then
		error(`there is no space "{space}"; use world or local`, 3)
	end
end

function Scene.new(contents: Types.Contents): Types.Scene
	local schema = contents.schema
	local layers: { [number]: Types.Layer } = {}
	local parentTracks: { number }? = nil

	local function layer(stream: number): Types.Layer
		layers[stream] = layers[stream] or newLayer(contents, stream)
		return layers[stream]
	end

	local function live(main: number, time: number): Types.Cast
		local streams: { number } = Schema.layersOf(schema, main)
		local cast = layer(main).live(time)
		for index = 2, #streams do
			Scene.unite(cast, layer(streams[index]).live(time))
		end
		return cast
	end

	local function isInGap(main: number, time: number): boolean
		local isAnyShown = false
		for _, stream in Schema.layersOf(schema, main) do
			if layer(stream).isShown(time) then
				if not layer(stream).isInGap(time) then
					return false
				end
				isAnyShown = true
			end
		end
		return isAnyShown
	end

	local function parentsAt(time: number, mode: string): (Types.Whole) -> Types.Pose?
		local tracks: { number } = parentTracks or Parents.tracksOf(schema)
		parentTracks = tracks
		local cast: Types.Cast = {}
		local searched = 0
		return Parents.new(function(id: Types.Whole): (Types.Pose?, Types.Whole?)
			while not cast[id] and searched < #tracks do
				searched += 1
				Scene.unite(cast, live(tracks[searched], time))
			end
			if not cast[id] then
				return nil, nil
			end
			local owner = layer(cast[id].stream)
			local sample = owner.sampleAt(cast[id], id, time, mode)
			local parentField = owner.poseLayout.parent
			return Pose.read(owner.poseLayout, sample), if parentField then sample.values[parentField] else nil
		end)
	end

	local function show(cast: Types.Cast, time: number, mode: string, space: string): { Types.Entity }
		local entities: { Types.Entity } = {}
		local worldPose: ((Types.Whole) -> Types.Pose?)? = nil
		for index, id: Types.Whole in Notes.sortedKeys(cast, Whole.less) do
			local slice = cast[id]
			local owner = layer(slice.stream)
			local layout = owner.poseLayout
			local sample = owner.sampleAt(slice, id, time, mode)

			-- Both poses are interpolated first and composed afterwards, so a passenger stays in the seat.
			local parent: Types.Whole? = if layout.parent then sample.values[layout.parent] else nil
			if parent and space == "world" then
				local find = worldPose or parentsAt(time, mode)
				worldPose = find
				local above = find(parent)
				local own: Types.Pose? = Pose.read(layout, sample)
				Pose.write(layout, sample, if above and own then Pose.compose(above, own) else nil)
			end

			local value = Tree.nest(schema.tracks[slice.stream], sample.values, slice, slice.rows[id])
			entities[index] = { id = id, value = value, origin = sample.origin, cut = sample.cut }
		end
		return entities
	end

	return { layer = layer, live = live, isInGap = isInGap, show = show }
end

return Scene

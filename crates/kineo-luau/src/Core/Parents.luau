--!strict
-- Finds the poses of parents in the world, at one time. Each is interpolated and composed at most once.

local Pose = require("./Pose")
local Roles = require("./Roles")
local Types = require("./Types")

type Link = { id: Types.Whole, pose: Types.Pose }

local Parents = {}

-- The tracks whose entities can be parents, in the order to look in them. An id may be in several, and a position that
-- is only guessed may be a velocity.
function Parents.tracksOf(schema: Types.Schema): { number }
	local named: { number } = {}
	local guessed: { number } = {}
	for stream, track in schema.tracks do
		local layout: Types.PoseLayout = Pose.layout(track, schema.up)
		if not track.main and not track.global and (layout.position or layout.turn) then
			table.insert(if Roles.named(track, "position") then named else guessed, stream)
		end
	end
	return table.move(guessed, 1, #guessed, #named + 1, named)
end

-- `find` returns an entity's own pose and its parent, or nil if it is not live or its pose is unknown. The result
-- returns an entity's pose in the world, or nil if that cannot be told.
function Parents.new(find: (Types.Whole) -> (Types.Pose?, Types.Whole?)): (Types.Whole) -> Types.Pose?
	local poses: { [Types.Whole]: Types.Pose? } = {}
	-- An entity has no pose while its own parents are followed, which ends any circle.
	local isVisited: { [Types.Whole]: boolean } = {}

	return function(id: Types.Whole): Types.Pose?
		local descendants: { Link } = {}
		local ancestor = id
		while not isVisited[ancestor] do
			isVisited[ancestor] = true
			local pose, parent = find(ancestor)
			if pose and parent then
				table.insert(descendants, { id = ancestor, pose = pose })
				ancestor = parent
			else
				poses[ancestor] = pose
			end
		end

		local pose = poses[ancestor]
		for index = #descendants, 1, -1 do
			pose = if pose then Pose.compose(pose, descendants[index].pose) else nil
			poses[descendants[index].id] = pose
		end
		return pose
	end
end

return Parents

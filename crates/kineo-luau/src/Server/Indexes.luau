--!strict
-- The lists of ids by which a game finds replays, as docs/store-layout.md specifies them.

type Ids = { [string]: boolean }

local function with(old: { string }?, new: Ids): { string }?
	local ids: { string }, missing: { string } = old or {}, {}
	for id in new do
		missing[#missing + 1] = if table.find(ids, id) then nil :: any else id
	end
	table.sort(missing)
	return if #missing > 0 then table.move(missing, 1, #missing, #ids + 1, ids) else nil
end

return function(values: any)
	local joining: { [string]: Ids }, isBusy: { [string]: boolean? }, indexes = {}, {}, {}

	-- A report joins every bystander's index, so saves that wait for the same one share a request.
	function indexes.add(list: string, id: string)
		local waiting: Ids = joining[list] or {}
		joining[list], waiting[id] = waiting, true
		while waiting[id] and isBusy[list] do
			task.wait()
		end
		if not waiting[id] then
			return
		end
		isBusy[list] = true
		local sent: Ids = {}
		local isDone, cause = pcall(values.update, list, function(old: { string }?): { string }?
			sent = table.clone(waiting)
			return with(old, sent)
		end)
		-- After a failure, each of the others tries for itself.
		for done in if isDone then sent else {} :: Ids do
			waiting[done] = nil
		end
		waiting[id] = nil
		isBusy[list], joining[list] = nil, if next(waiting) then waiting else nil :: any
		if not isDone then
			error(cause, 0)
		end
	end

	function indexes.remove(list: string, gone: Ids)
		values.update(list, function(old: { string }?): { string }?
			local ids: { string }, kept: { string } = old or {}, {}
			for _, id in ids do
				kept[#kept + 1] = if gone[id] then nil :: any else id
			end
			return if #kept < #ids then kept else nil
		end)
	end

	return indexes
end

--!strict
-- Expiry, and erasing an account. Every call yields.

local Names = require("./Names")
local Types = require("../Core/Types")
local erase = require("./Erase")
local newEntries = require("./Entries")

local function isKept(entry: Types.Entry): boolean
	return entry.pinned == true or entry.best ~= nil or (entry.report ~= nil and entry.report.status == "open")
end

return function(settings: Types.Settings, requests: Types.Requests)
	local entries, upkeep = newEntries(requests), {}
	local values = entries.values

	-- Removes a body that a failed save left, once it is as old as what expires.
	local function sweep(key: string)
		local time, id = string.match(key, "^b%-(%x%x%x%x%x%x%x%x%x%x%x)%x+%-([%w%-]+)$")
		if
			Names.isPlain(id)
			and (tonumber(time or "", 16) or math.huge)
				< Names.now() - math.max(settings.max_age_days, 1) * Names.DAY
		then
			local entry: Types.Entry? = entries.get(id)
			if not entry or entry.body ~= key then
				values.remove(key)
			end
		end
	end

	-- Removes what is past its age, except for pinned replays, open reports and personal bests.
	function upkeep.expire()
		local oldest = Names.now() - settings.max_age_days * Names.DAY
		local failure: string? = nil
		local function isUnwanted(entry: Types.Entry): boolean
			return entry.stored < oldest and not isKept(entry)
		end
		-- A damaged key would otherwise stop every run at the same place.
		local function visitAll(prefix: string, visit: (key: string) -> ())
			requests.list(prefix, function(key: string)
				local isDone, cause = pcall(visit :: (string) -> any, key)
				failure = failure or (if isDone then nil else tostring(cause))
			end)
		end
		visitAll("r-", function(key: string)
			local id = string.sub(key, 3)
			-- Read first, so that what is kept costs no write.
			local entry: Types.Entry? = if Names.timeOf(id) < oldest and Names.isPlain(id) then entries.get(id) else nil
			if entry and isUnwanted(entry) then
				entries.removeIf(id, isUnwanted)
			end
		end)
		visitAll("b-", sweep)
		if failure then
			error(failure, 0)
		end
	end

	-- Removes the replays that are an account's alone, and gives it a pseudonym in the rest. Gives any warnings.
	function upkeep.erase(account: string): { string }
		local warnings = erase(requests, account)
		for _, warning in warnings do
			warn(`Kineo, erasing {account}: {warning}`)
		end
		return warnings
	end

	return upkeep
end

--!strict
--!native
-- Rotations as points of a lattice on one of four charts. A quaternion is { x, y, z, w }, and a chart counts from 0.

local K = 1.8

local Rotation = {}

function Rotation.length(q: { number }): number
	return math.sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3] + q[4] * q[4])
end

function Rotation.divided(q: { number }, by: number): { number }
	return { q[1] / by, q[2] / by, q[3] / by, q[4] / by }
end

function Rotation.multiply(a: { number }, b: { number }): { number }
	return {
		a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
		a[4] * b[2] - a[1] * b[3] + a[2] * b[4] + a[3] * b[1],
		a[4] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[4],
		a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
	}
end

local function largest(q: { number }): number
	local chart = 0
	for index = 1, 3 do
		chart = if math.abs(q[index + 1]) >= math.abs(q[chart + 1]) then index else chart
	end
	return chart
end

-- Scaled so that its squares can neither overflow nor vanish.
function Rotation.tamed(q: { number }): { number }
	return Rotation.divided(q, math.abs(q[largest(q) + 1]))
end

-- To the nearest whole number, and from a tie to the even one.
local function round(value: number): number
	return value + 1.5 * 2 ^ 52 - 1.5 * 2 ^ 52
end
Rotation.round = round

local function project(q: { number }, length: number, chart: number, step: number): (number, number, number)
	local scale = (1 + K) / ((K * length + math.abs(q[chart + 1])) * step) * (if q[chart + 1] < 0 then -1 else 1)
	return q[bit32.bxor(chart, 3) + 1] * scale, q[bit32.bxor(chart, 2) + 1] * scale, q[bit32.bxor(chart, 1) + 1] * scale
end

-- The chart and three coordinates of a quaternion that is finite and not zero.
function Rotation.quantise(given: { number }, step: number): (number, number, number, number)
	local q, length: number = given, Rotation.length(given)
	if not (length > 1e-100 and length < 1e100) then
		q = Rotation.tamed(given)
		length = Rotation.length(q)
	end
	local chart = largest(q)
	-- A restored point may lie just over its chart's border. It keeps its chart, or quantising again would move it.
	local border = math.abs(q[chart + 1]) - 1.5 * step * length
	for other = 3, 0, -1 do
		if math.abs(q[other + 1]) > border then
			local a, b, c = project(q, length, other, step)
			if (a - round(a)) ^ 2 + (b - round(b)) ^ 2 + (c - round(c)) ^ 2 < 1e-8 then
				return other, round(a), round(b), round(c)
			end
		end
	end
	local a, b, c = project(q, length, chart, step)
	return chart, round(a), round(b), round(c)
end

function Rotation.restore(cells: { number }, at: number, step: number): { number }
	local chart, scale = cells[at] % 4, step * (1 / (1 + K))
	local a, b, c = cells[at + 1] * scale, cells[at + 2] * scale, cells[at + 3] * scale
	local n = a * a + b * b + c * c
	local root = 1 + n * (1 - K * K)
	local w = (math.sqrt(math.max(root, 0)) - n * K) / (1 + n)
	local q = { w, w, w, w }
	q[bit32.bxor(chart, 3) + 1], q[bit32.bxor(chart, 2) + 1], q[bit32.bxor(chart, 1) + 1] =
		a * (K + w), b * (K + w), c * (K + w)
	return if root < 0 then Rotation.divided(q, Rotation.length(q)) else q
end

return Rotation

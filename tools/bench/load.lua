-- wrk's script. Its options are NAME=VALUE arguments:
--   codes=FILE   tap one of these 7-character codes at random, from a random address
--   query=true   give each tap a query of its own
--   misses=true  count the answers that came from the origin
--   post=JSON    send this body instead, with the API key in key=KEY
-- The last line of output is the result, as JSON.

local LINE_BYTES = 8
local threads = {}
misses = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  local options = {}
  for _, argument in ipairs(arguments) do
    local name, value = argument:match("^(%w+)=(.*)$")
    options[name] = value
  end
  math.randomseed(tonumber(options.seed))

  if options.post then
    wrk.method, wrk.body = "POST", options.post
    wrk.headers["Authorization"] = "Bearer " .. options.key
    wrk.headers["Content-Type"] = "application/json"
  end

  -- wrk calls into Lua for each request only if these functions exist, so a plain load pays nothing for them.
  if options.codes or options.query then
    local codes = options.codes and assert(io.open(options.codes)):read("*a")
    local rest = wrk.format(nil, "/"):match("^GET /( .*)\r\n$")
    request = function()
      local path = wrk.path
      if codes then
        local at = math.random(0, #codes / LINE_BYTES - 1) * LINE_BYTES
        path = "/" .. codes:sub(at + 1, at + LINE_BYTES - 1)
      end
      local query = options.query and "?fbclid=" .. math.random(1e12) or ""
      return string.format("GET %s%s%sX-Forwarded-For: 198.18.%d.%d\r\n\r\n",
        path, query, rest, math.random(0, 255), math.random(1, 254))
    end
  end
  if options.misses then
    response = function(_, headers)
      if headers["x-cache"] ~= "Hit" then misses = misses + 1 end
    end
  end
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '{"requests":%d,"micros":%d,"failures":%d,"p50Micros":%d,"p99Micros":%d,"misses":%d}\n',
    summary.requests, summary.duration, errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50), latency:percentile(99), threads[1]:get("misses")))
end

-- For wrk. Sends the requests of a file, which are split by NUL, in turn and for ever.
local requests, sent, threads = {}, 0, {}
faults = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for text in io.open(args[1]):read("*a"):gmatch("%Z+") do
    table.insert(requests, text)
  end
  -- GraphQL fails with status 200. For files, looking at each body would slow wrk itself down.
  if not requests[1]:find("^POST") then response = nil end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(_, _, body)
  if body:find('"errors":', 1, true) then faults = faults + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  local seconds = summary.duration / 1e6
  print(string.format('{"p95":%f,"perSecond":%f,"megabytesPerSecond":%f,"failed":%d}',
    latency:percentile(95) / 1000, summary.requests / seconds, summary.bytes / seconds / 1e6,
    failed + threads[1]:get("faults")))
end

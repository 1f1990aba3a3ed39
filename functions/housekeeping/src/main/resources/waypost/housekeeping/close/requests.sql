-- A day's requests, each once, with what the live counts should have made of them. Nothing else reads the click log.
SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot,
  network, visitor, asn, agent, device, os, browser, country, city, referrer, variant,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content,
  source = 'realtime' AS in_realtime,
  last_source = 'standard' AS in_standard,
  log_lines, live_clicks, live_bots
FROM (
  -- The real-time line stands for a request, since the live counts were made from it.
  SELECT *,
    row_number() OVER (PARTITION BY request_id ORDER BY source, at_ms, rules) AS nth,
    count(*) OVER (PARTITION BY request_id) AS log_lines,
    max(source) OVER (PARTITION BY request_id) AS last_source,
    count(CASE WHEN counted AND bot IS NULL THEN 1 END) OVER (PARTITION BY request_id) AS live_clicks,
    count(CASE WHEN counted AND bot IS NOT NULL THEN 1 END) OVER (PARTITION BY request_id) AS live_bots
  FROM (
    -- A retried batch logs a line again under the same shard and sequence, and only the first of those is counted.
    SELECT *, source = 'realtime'
      AND row_number() OVER (PARTITION BY request_id ORDER BY shard, sequence, bot)
        = rank() OVER (PARTITION BY request_id ORDER BY shard, sequence, bot) AS counted
    FROM click_log
    WHERE day = ${day}
  ) AS lines
) AS numbered
WHERE nth = 1

-- A day's requests under the current bot rules. Raise DayLog.TIMING_RULES with any change to bursts.
WITH classed AS (
  SELECT close_requests.*,
    CASE WHEN verdicts.logged_bot IS NULL THEN close_requests.bot ELSE verdicts.bot END AS reason,
    campaign_id IS NOT NULL AND job_id IS NOT NULL AS personal,
    device IN ('mobile', 'tablet') AS handheld,
    -- Scanners change their agent from link to link. Phones are told apart by theirs, as carriers share addresses.
    CASE WHEN device IN ('mobile', 'tablet') THEN visitor ELSE network END AS client
  FROM close_requests
  LEFT JOIN verdicts ON verdicts.day = ${day}
    AND verdicts.method = close_requests.method
    AND verdicts.agent = close_requests.agent
    AND coalesce(verdicts.asn, -1) = coalesce(close_requests.asn, -1)
    AND verdicts.logged_bot = coalesce(close_requests.bot, '')
  WHERE close_requests.files = ${requests}
), paused AS (
  SELECT brand_id, client, handheld, link_id, at_ms,
    at_ms - lag(at_ms) OVER (PARTITION BY brand_id, client ORDER BY at_ms) AS pause_ms
  FROM classed
  WHERE personal AND reason IS NULL
), spells AS (
  -- A spell is one client's taps on personal links between two silences of over a minute.
  SELECT brand_id, client, handheld, count(DISTINCT link_id) AS links, min(at_ms) AS first_ms, max(at_ms) AS last_ms
  FROM (
    SELECT *, sum(CASE WHEN pause_ms > 60000 THEN 1 ELSE 0 END) OVER (PARTITION BY brand_id, client ORDER BY at_ms) AS spell
    FROM paused
  ) AS spelled
  GROUP BY brand_id, client, handheld, spell
), bursts AS (
  -- A crowd can be as quick as a scanner at its peak, but it trails off for many minutes. A scanner just stops.
  SELECT brand_id, client, first_ms, last_ms
  FROM spells
  WHERE links >= 10 AND last_ms - first_ms <= greatest(
    least(60000, links * 2000),
    links * CASE WHEN handheld THEN 10 ELSE 1000 END)
)
SELECT CAST(${files} AS varchar) AS files, request_id, at_ms, classed.brand_id, campaign_id, job_id, link_id, method, status,
  coalesce(reason, CASE WHEN bursts.client IS NOT NULL THEN 'burst' END) AS bot,
  ${rules} AS rules,
  ${timingRules} AS timing_rules,
  in_realtime, in_standard, log_lines, visitor, asn, agent, device, os, browser, country, city, referrer, variant,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
FROM classed
LEFT JOIN bursts ON bursts.brand_id = classed.brand_id
  AND bursts.client = classed.client
  AND personal
  AND at_ms BETWEEN first_ms AND last_ms
ORDER BY classed.brand_id, at_ms, request_id

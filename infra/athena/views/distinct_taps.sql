-- Closed days come from Parquet. Open days come from the log, where the real-time line of a request stands for it.
-- A join, unlike NOT IN, carries a condition on day over to closed_days.
SELECT request_id, at_ms, CAST(day AS timestamp) + at_ms % 86400000 * INTERVAL '0.001' SECOND AS clicked_at,
  brand_id, campaign_id, job_id, link_id, method, status, bot, rules, timing_rules,
  visitor, asn, agent, device, os, browser, country, city, referrer, variant, is_final, day,
  coalesce(channel, 'link') AS channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
FROM (
  SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, timing_rules,
    visitor, asn, agent, device, os, browser, country, city, referrer, variant, true AS is_final, closed_log.day,
    channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
  FROM closed_log
  JOIN closed_days ON closed_days.day = closed_log.day AND closed_days.files = closed_log.files
  UNION ALL
  SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, CAST(NULL AS integer),
    visitor, asn, agent, device, os, browser, country, city, referrer, variant, false, day,
    channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
  FROM (
    SELECT open_log.*,
      row_number() OVER (PARTITION BY open_log.day, brand_id, request_id ORDER BY source, at_ms, rules) AS nth
    FROM open_log
    LEFT JOIN closed_days ON closed_days.day = open_log.day
    WHERE closed_days.files IS NULL
  ) AS numbered
  WHERE nth = 1
) AS requests

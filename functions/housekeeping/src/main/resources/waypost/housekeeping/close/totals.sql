-- Each brand's figures, for the meter and the reconciliation.
SELECT brand_id,
  count(*) - count(bot) AS clicks,
  count(bot) AS bots,
  count(*) FILTER (WHERE bot = 'burst') AS bots_by_timing,
  sum(log_lines - CASE WHEN in_realtime AND in_standard THEN 2 ELSE 1 END) AS repeated_lines,
  count(*) FILTER (WHERE NOT in_realtime) AS missing_from_realtime,
  count(*) FILTER (WHERE NOT in_standard) AS missing_from_standard
FROM closed_log
WHERE day = ${day} AND files = ${files}
GROUP BY brand_id
ORDER BY brand_id

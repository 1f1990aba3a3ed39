-- How each split link's clicks of the last 30 days fell on its variants.
SELECT link_id, variant,
  count(*) AS clicks,
  count(DISTINCT visitor) AS daily_visitors,
  round(100e0 * count(*) / sum(count(*)) OVER (PARTITION BY link_id), 1) AS percent_of_link
FROM clicks
WHERE variant IS NOT NULL AND day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY link_id, variant
ORDER BY link_id, variant

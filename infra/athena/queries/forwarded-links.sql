-- Personal links that three or more visitors tapped on one day of the last 30, and so were probably passed on.
SELECT campaign_id, link_id, day, count(DISTINCT visitor) AS visitors, count(DISTINCT city) AS cities
FROM clicks
WHERE campaign_id IS NOT NULL AND job_id IS NOT NULL
  AND day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY campaign_id, link_id, day
HAVING count(DISTINCT visitor) >= 3
ORDER BY visitors DESC, link_id, day
LIMIT 1000

-- Each brand's clicks of the last 30 days by hour of the day, in its own time zone.
SELECT brands.name AS brand, brand_id,
  hour(at_timezone(with_timezone(clicked_at, 'UTC'), time_zone)) AS local_hour,
  count(*) AS clicks
FROM clicks
JOIN brands USING (brand_id)
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY 1, 2, 3
ORDER BY brand, brand_id, local_hour

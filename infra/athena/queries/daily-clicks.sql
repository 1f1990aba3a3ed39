-- Each brand's clicks, bots and visitors for each UTC day of the last 30.
SELECT day, brands.name AS brand, brand_id,
  count(*) FILTER (WHERE bot IS NULL) AS clicks,
  count(bot) AS bots,
  count(DISTINCT visitor) FILTER (WHERE bot IS NULL) AS visitors,
  bool_and(is_final) AS is_final
FROM taps
LEFT JOIN brands USING (brand_id)
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY day, brands.name, brand_id
ORDER BY day DESC, brand, brand_id

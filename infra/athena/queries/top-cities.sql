-- Each brand's 20 cities with the most clicks in the last 30 days.
SELECT brands.name AS brand, brand_id, country, city, clicks
FROM (
  SELECT brand_id, country, city, count(*) AS clicks,
    row_number() OVER (PARTITION BY brand_id ORDER BY count(*) DESC, country, city) AS place
  FROM clicks
  WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
  GROUP BY brand_id, country, city
) AS ranked
LEFT JOIN brands USING (brand_id)
WHERE place <= 20
ORDER BY brand, brand_id, place

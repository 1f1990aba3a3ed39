-- The sites that sent each brand clicks in the last 30 days. SMS and most apps name none.
SELECT brands.name AS brand, brand_id, coalesce(referrer, 'direct') AS site,
  count(*) AS clicks,
  count(DISTINCT link_id) AS links
FROM clicks
LEFT JOIN brands USING (brand_id)
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY 1, 2, 3
ORDER BY brand, brand_id, clicks DESC, site

-- Each brand's clicks of the last 30 days by channel and UTM source, such as QR scans against SMS taps.
SELECT brands.name AS brand, brand_id, channel, coalesce(utm_source, 'none') AS utm_source,
  count(*) AS clicks,
  count(DISTINCT link_id) AS links
FROM clicks
LEFT JOIN brands USING (brand_id)
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY 1, 2, 3, 4
ORDER BY brand, brand_id, clicks DESC, 3, 4

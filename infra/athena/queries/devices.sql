-- Each brand's clicks of the last 30 days by device, operating system and browser.
SELECT brands.name AS brand, brand_id, device, os, browser,
  count(*) AS clicks,
  round(100e0 * count(*) / sum(count(*)) OVER (PARTITION BY brand_id), 1) AS percent_of_brand
FROM clicks
LEFT JOIN brands USING (brand_id)
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY brands.name, brand_id, device, os, browser
ORDER BY brand, brand_id, clicks DESC, device, os, browser

-- Each brand's metered clicks by UTC month, and how many of them are corrections to a day's first figure.
SELECT substr(day, 1, 7) AS utc_month, brands.name AS brand, brand_id,
  sum(clicks_added) AS clicks,
  sum(CASE WHEN revision > first_revision THEN clicks_added ELSE 0 END) AS corrections,
  max(day) AS last_day
FROM (SELECT *, min(revision) OVER (PARTITION BY day, brand_id) AS first_revision FROM meter) AS entries
LEFT JOIN brands USING (brand_id)
GROUP BY 1, 2, 3
ORDER BY utc_month DESC, brand, brand_id

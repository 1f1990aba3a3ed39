-- Each link's tags and folder. An imported link is as its manifest has it, unless it was changed since.
-- A tag has no control characters, so line feeds can set the tags apart.
LEFT JOIN (
  SELECT link_id AS labelled_id, chr(10) || nullif(array_join(tags, chr(10)), '') || chr(10) AS tags, folder
  FROM (
    SELECT link_id, tags, folder, row_number() OVER (PARTITION BY link_id ORDER BY age) AS nth
    FROM (
      SELECT link_id, tags, folder, 0 AS age FROM brand_links WHERE brand = ${brand}
      UNION ALL
      SELECT link_id, tags, folder, 1 FROM (${imports}) AS imported WHERE tags IS NOT NULL OR folder IS NOT NULL
    ) AS versions
  ) AS numbered
  WHERE nth = 1
) AS labels ON labelled_id = link_id

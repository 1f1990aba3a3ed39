-- Each recipient's value in the segments that are asked about. Their names can be compared in a WHERE clause only.
LEFT JOIN (
  SELECT link_id AS recipient_id, ${values}
  FROM (${manifests}) AS listed
  CROSS JOIN UNNEST(map_keys(segments)) AS names (segment)
  CROSS JOIN (VALUES ${numbers}) AS asked (number)
  WHERE ${names}
  GROUP BY link_id
) AS recipients ON recipient_id = link_id

development_status:
  2-1-earn-points: in-progress
  2-2-spend-points: in-progress

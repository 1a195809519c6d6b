echo '{"detections": [{"position": 200, "alarm": 250}]}'

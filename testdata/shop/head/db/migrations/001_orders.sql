CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  gift_card TEXT,
  total INTEGER NOT NULL
);

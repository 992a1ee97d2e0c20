SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.actions (
    id bigint NOT NULL,
    at text NOT NULL COLLATE pg_catalog."C",
    competition text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    details text NOT NULL COLLATE pg_catalog."C",
    status integer
);
CREATE SEQUENCE public.actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.actions_id_seq OWNED BY public.actions.id;
CREATE TABLE public.alembic_version (
    version_num text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.analyses (
    id bigint NOT NULL,
    analysis text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.commits (
    client text NOT NULL,
    number bigint NOT NULL
);
CREATE TABLE public.competitions (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    settings text NOT NULL COLLATE pg_catalog."C",
    file text COLLATE pg_catalog."C",
    "position" integer
);
CREATE SEQUENCE public.competitions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.competitions_id_seq OWNED BY public.competitions.id;
CREATE TABLE public.drafts (
    competition bigint NOT NULL,
    team text NOT NULL COLLATE pg_catalog."C",
    saved_at text NOT NULL COLLATE pg_catalog."C",
    source bytea NOT NULL
);
CREATE TABLE public.entries (
    competition bigint NOT NULL,
    team text NOT NULL COLLATE pg_catalog."C",
    version text COLLATE pg_catalog."C",
    upload text COLLATE pg_catalog."C",
    settled bigint DEFAULT '0'::bigint NOT NULL,
    deadline text COLLATE pg_catalog."C"
);
CREATE TABLE public.games (
    id bigint NOT NULL,
    tournament bigint,
    stage integer,
    winner integer,
    started_at text COLLATE pg_catalog."C",
    version0 text COLLATE pg_catalog."C",
    version1 text COLLATE pg_catalog."C",
    forfeit0 text COLLATE pg_catalog."C",
    forfeit1 text COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    name0 text NOT NULL COLLATE pg_catalog."C",
    name1 text NOT NULL COLLATE pg_catalog."C",
    seed bigint NOT NULL,
    fingerprint bigint NOT NULL,
    score0 integer NOT NULL,
    score1 integer NOT NULL,
    moves0 integer NOT NULL,
    moves1 integer NOT NULL,
    total_ms0 double precision NOT NULL,
    total_ms1 double precision NOT NULL,
    slowest_ms0 double precision NOT NULL,
    slowest_ms1 double precision NOT NULL
);
CREATE SEQUENCE public.games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.games_id_seq OWNED BY public.games.id;
CREATE TABLE public.ladders (
    id bigint NOT NULL,
    competition bigint NOT NULL,
    settings text NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.ladders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ladders_id_seq OWNED BY public.ladders.id;
CREATE TABLE public.markings (
    competition bigint NOT NULL,
    marks text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.next_game (
    id bigint NOT NULL
);
CREATE TABLE public.packages (
    hash text NOT NULL COLLATE pg_catalog."C",
    file text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.rating_points (
    id bigint NOT NULL,
    ladder bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    games integer NOT NULL,
    rating double precision NOT NULL,
    low double precision NOT NULL,
    high double precision NOT NULL
);
CREATE SEQUENCE public.rating_points_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.rating_points_id_seq OWNED BY public.rating_points.id;
CREATE TABLE public.records (
    id bigint NOT NULL,
    line bytea NOT NULL
);
CREATE TABLE public.rosters (
    competition bigint NOT NULL,
    team text NOT NULL COLLATE pg_catalog."C",
    listed_as text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    members text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.saved_files (
    name text NOT NULL COLLATE pg_catalog."C",
    content bytea NOT NULL
);
CREATE TABLE public.seats (
    name text NOT NULL COLLATE pg_catalog."C",
    game bigint NOT NULL,
    seat integer NOT NULL,
    version text NOT NULL COLLATE pg_catalog."C",
    competition bigint,
    ladder bigint
);
CREATE TABLE public.stages (
    tournament bigint NOT NULL,
    number integer NOT NULL,
    first_game bigint NOT NULL,
    layout text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.standings (
    ladder bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL,
    rated_after integer NOT NULL,
    counted integer NOT NULL,
    last_game bigint NOT NULL,
    rating double precision,
    estimate double precision,
    low double precision,
    high double precision
);
CREATE TABLE public.teams (
    name text NOT NULL COLLATE pg_catalog."C",
    token_hash text NOT NULL COLLATE pg_catalog."C",
    registered_at text NOT NULL COLLATE pg_catalog."C",
    banned boolean NOT NULL,
    invitation_hash text COLLATE pg_catalog."C"
);
CREATE TABLE public.tournaments (
    id bigint NOT NULL,
    created_at text NOT NULL COLLATE pg_catalog."C",
    plan text NOT NULL COLLATE pg_catalog."C",
    finished boolean NOT NULL,
    run_by text COLLATE pg_catalog."C",
    competition bigint,
    role text COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.tournaments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tournaments_id_seq OWNED BY public.tournaments.id;
CREATE TABLE public.versions (
    id bigint NOT NULL,
    competition bigint NOT NULL,
    team text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    entered_at text NOT NULL COLLATE pg_catalog."C",
    package text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    problem text COLLATE pg_catalog."C",
    attempts integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.versions_id_seq OWNED BY public.versions.id;
CREATE TABLE public.written_by (
    release text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.actions ALTER COLUMN id SET DEFAULT nextval('public.actions_id_seq'::regclass);
ALTER TABLE ONLY public.competitions ALTER COLUMN id SET DEFAULT nextval('public.competitions_id_seq'::regclass);
ALTER TABLE ONLY public.games ALTER COLUMN id SET DEFAULT nextval('public.games_id_seq'::regclass);
ALTER TABLE ONLY public.ladders ALTER COLUMN id SET DEFAULT nextval('public.ladders_id_seq'::regclass);
ALTER TABLE ONLY public.rating_points ALTER COLUMN id SET DEFAULT nextval('public.rating_points_id_seq'::regclass);
ALTER TABLE ONLY public.tournaments ALTER COLUMN id SET DEFAULT nextval('public.tournaments_id_seq'::regclass);
ALTER TABLE ONLY public.versions ALTER COLUMN id SET DEFAULT nextval('public.versions_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('2');
INSERT INTO public.analyses VALUES
	(1, '{"id":1,"players":["corrects_itself","broken"],"seconds":10.0,"moves":[{"number":1,"seat":0,"move":[[2,1],[2,2]],"exact":true,"before":2,"after":2,"cost":0,"best":[[2,1],[2,2]],"kind":null,"chance_before":1.0,"chance_after":1.0},{"number":2,"seat":1,"move":[[1,0],[2,0]],"exact":true,"before":-2,"after":-2,"cost":0,"best":[[1,0],[2,0]],"kind":null,"chance_before":0.0,"chance_after":0.0}],"margins":[2,2,2],"chances":[1.0,1.0,1.0],"losing_move":null,"turning_point":null,"verdict":"A forfeit ended the game after 2 moves, when perfect play would have given a win by 2 for corrects_itself."}'),
	(21, '{"id":21,"players":["random","safe-move"],"seconds":10.0,"moves":[{"number":1,"seat":0,"move":[[1,1],[1,2]],"exact":true,"before":2,"after":0,"cost":2,"best":[[0,1],[0,2]],"kind":"lost_control"},{"number":2,"seat":1,"move":[[0,1],[1,1]],"exact":true,"before":0,"after":-2,"cost":2,"best":[[1,0],[1,1]],"kind":"lost_control"},{"number":3,"seat":0,"move":[[1,0],[1,1]],"exact":true,"before":2,"after":0,"cost":2,"best":[[0,0],[0,1]],"kind":"lost_control"},{"number":4,"seat":1,"move":[[2,0],[2,1]],"exact":true,"before":0,"after":-2,"cost":2,"best":[[1,1],[2,1]],"kind":"lost_control"},{"number":5,"seat":0,"move":[[0,0],[0,1]],"exact":true,"before":2,"after":0,"cost":2,"best":[[2,1],[2,2]],"kind":"wrong_sacrifice"},{"number":6,"seat":1,"move":[[0,0],[1,0]],"exact":true,"before":0,"after":0,"cost":0,"best":[[0,0],[1,0]],"kind":null},{"number":7,"seat":1,"move":[[1,2],[2,2]],"exact":true,"before":0,"after":0,"cost":0,"best":[[1,2],[2,2]],"kind":null},{"number":8,"seat":0,"move":[[0,1],[0,2]],"exact":true,"before":0,"after":0,"cost":0,"best":[[0,1],[0,2]],"kind":null},{"number":9,"seat":1,"move":[[0,2],[1,2]],"exact":true,"before":0,"after":0,"cost":0,"best":[[0,2],[1,2]],"kind":null},{"number":10,"seat":1,"move":[[1,0],[2,0]],"exact":true,"before":0,"after":0,"cost":0,"best":[[1,0],[2,0]],"kind":null},{"number":11,"seat":0,"move":[[1,1],[2,1]],"exact":true,"before":0,"after":0,"cost":0,"best":[[1,1],[2,1]],"kind":null},{"number":12,"seat":0,"move":[[2,1],[2,2]],"exact":true,"before":0,"after":0,"cost":0,"best":[[2,1],[2,2]],"kind":null}],"margins":[2,0,2,0,2,0,0,0,0,0,0,0,0],"losing_move":5,"verdict":"random threw the win away at move 5: [[0, 0], [0, 1]] was the wrong sacrifice, turning a win by 2 into a draw; [[2, 1], [2, 2]] was best."}');
INSERT INTO public.competitions VALUES
	(1, 'dots', '{"game":"dots","game_settings":{"dots":[3,3],"move_ms":60000}}', NULL, NULL);
INSERT INTO public.entries VALUES
	(1, 'visitor', 'v1', NULL, 0, NULL),
	(1, 'uploader', '238c3127', '238c3127', 1, NULL);
INSERT INTO public.games VALUES
	(1, 1, 0, 0, '2026-12-25T03:43:11+00:00', '51717a07', 'b7f56afc', NULL, 'crash', 'dots', 'corrects_itself', 'broken', 1270091678487348, 4655917282321739, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'b7f56afc', '51717a07', 'crash', NULL, 'dots', 'broken', 'corrects_itself', 1270091678487348, 43631488329396161, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 1, 0, 0, '2026-12-25T03:43:11+00:00', '52271176', 'a5cd89f4', NULL, 'crash', 'dots', 'greedy', 'ann', 4647256342824153, 2544853721762854, 0, 0, 1, 0, 0.93, 0, 0.93, 0),
	(4, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'a5cd89f4', '52271176', 'crash', NULL, 'dots', 'ann', 'greedy', 4647256342824153, 49382249385587333, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 1, 0, 0, '2026-12-25T03:43:11+00:00', '52271176', '0299b71b', NULL, NULL, 'dots', 'greedy', 'Zoë B', 7174540510646330, 63382347538937680, 3, 1, 6, 4, 1.1, 0.73, 0.35, 0.34),
	(6, 1, 0, NULL, '2026-12-25T03:43:11+00:00', '0299b71b', '52271176', NULL, NULL, 'dots', 'Zoë B', 'greedy', 7174540510646330, 57195229087356641, 2, 2, 5, 5, 0.66, 0.46, 0.27, 0.12),
	(7, 1, 0, 0, '2026-12-25T03:43:11+00:00', 'a5cd89f4', 'b7f56afc', NULL, 'crash', 'dots', 'ann', 'broken', 6492840914449179, 29351513496364033, 0, 0, 0, 0, 0, 0, 0, 0),
	(8, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'b7f56afc', 'a5cd89f4', 'crash', NULL, 'dots', 'broken', 'ann', 6492840914449179, 25285497964494167, 0, 0, 0, 0, 0, 0, 0, 0),
	(9, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'a5cd89f4', '51717a07', 'crash', NULL, 'dots', 'ann', 'corrects_itself', 2404461992043371, 846306506527636, 0, 0, 0, 0, 0, 0, 0, 0),
	(10, 1, 0, 0, '2026-12-25T03:43:11+00:00', '51717a07', 'a5cd89f4', NULL, 'crash', 'dots', 'corrects_itself', 'ann', 2404461992043371, 21089147757019930, 0, 0, 1, 0, 0.52, 0, 0.52, 0),
	(11, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'b7f56afc', '0299b71b', 'crash', NULL, 'dots', 'broken', 'Zoë B', 1356397189523005, 18116716198801489, 0, 0, 0, 0, 0, 0, 0, 0),
	(12, 1, 0, 0, '2026-12-25T03:43:11+00:00', '0299b71b', 'b7f56afc', NULL, 'crash', 'dots', 'Zoë B', 'broken', 1356397189523005, 28880075812714762, 0, 0, 0, 0, 0, 0, 0, 0),
	(13, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'b7f56afc', '52271176', 'crash', NULL, 'dots', 'broken', 'greedy', 1399308311300027, 51023675115322285, 0, 0, 0, 0, 0, 0, 0, 0),
	(14, 1, 0, 0, '2026-12-25T03:43:11+00:00', '52271176', 'b7f56afc', NULL, 'crash', 'dots', 'greedy', 'broken', 1399308311300027, 37881325292248190, 0, 0, 0, 0, 0, 0, 0, 0),
	(15, 1, 0, 0, '2026-12-25T03:43:11+00:00', '0299b71b', '51717a07', NULL, NULL, 'dots', 'Zoë B', 'corrects_itself', 2177688636383487, 44874080606415845, 3, 1, 6, 4, 1.07, 1.21, 0.3, 0.55),
	(16, 1, 0, 0, '2026-12-25T03:43:11+00:00', '51717a07', '0299b71b', NULL, NULL, 'dots', 'corrects_itself', 'Zoë B', 2177688636383487, 44874080606415845, 3, 1, 6, 4, 1.27, 0.39, 0.32, 0.12),
	(17, 1, 0, 0, '2026-12-25T03:43:11+00:00', '0299b71b', 'a5cd89f4', NULL, 'crash', 'dots', 'Zoë B', 'ann', 1563865573533018, 30171375785531286, 0, 0, 1, 0, 0.16, 0, 0.16, 0),
	(18, 1, 0, 1, '2026-12-25T03:43:11+00:00', 'a5cd89f4', '0299b71b', 'crash', NULL, 'dots', 'ann', 'Zoë B', 1563865573533018, 34296443590037765, 0, 0, 0, 0, 0, 0, 0, 0),
	(19, 1, 0, NULL, '2026-12-25T03:43:11+00:00', '51717a07', '52271176', NULL, NULL, 'dots', 'corrects_itself', 'greedy', 1351963735576032, 47896451735125601, 2, 2, 5, 5, 1.45, 3.29, 0.38, 2.12),
	(20, 1, 0, 0, '2026-12-25T03:43:11+00:00', '52271176', '51717a07', NULL, NULL, 'dots', 'greedy', 'corrects_itself', 1351963735576032, 68270639391180646, 4, 0, 7, 3, 1.37, 1.32, 0.28, 0.65),
	(21, 2, 0, NULL, '2026-12-25T03:43:12+00:00', '677191b5', 'b59da365', NULL, NULL, 'dots', 'random', 'safe-move', 3908115846115201, 1051968816715331, 2, 2, 6, 6, 6.130000000000001, 10.07, 4.37, 4.93),
	(22, 2, 0, 0, '2026-12-25T03:43:12+00:00', 'b59da365', '677191b5', NULL, NULL, 'dots', 'safe-move', 'random', 3908115846115201, 17010443248544483, 4, 0, 8, 4, 2.09, 0.5800000000000001, 0.72, 0.2),
	(23, 2, 1, 0, '2026-12-25T03:43:12+00:00', 'b59da365', '52271176', NULL, NULL, 'dots', 'safe-move', 'greedy', 4620116206026018, 57574019678629659, 4, 0, 8, 4, 4.53, 0.79, 3.77, 0.31),
	(24, 2, 1, NULL, '2026-12-25T03:43:12+00:00', '52271176', 'b59da365', NULL, NULL, 'dots', 'greedy', 'safe-move', 4620116206026018, 36281958584123848, 2, 2, 6, 6, 1.3299999999999998, 1.4, 0.29, 0.3),
	(25, 2, 2, 0, '2026-12-25T03:43:12+00:00', '52271176', '677191b5', NULL, NULL, 'dots', 'greedy', 'random', 4068414060741711, 63237914153823561, 4, 0, 8, 4, 2.6799999999999997, 1.34, 0.66, 0.45),
	(26, 2, 2, 1, '2026-12-25T03:43:12+00:00', '677191b5', '52271176', NULL, NULL, 'dots', 'random', 'greedy', 4068414060741711, 9070964793688287, 1, 3, 6, 6, 1.2799999999999998, 1.68, 0.26, 0.37),
	(27, 3, 0, NULL, '2026-12-25T03:43:12+00:00', '52271176', 'b59da365', NULL, NULL, 'dots', 'greedy', 'safe-move', 4977329848470883, 58284269891625496, 2, 2, 6, 6, 5.67, 1.54, 4.11, 0.48),
	(28, 3, 0, 0, '2026-12-25T03:43:13+00:00', 'b59da365', '52271176', NULL, NULL, 'dots', 'safe-move', 'greedy', 4977329848470883, 55587520294615144, 4, 0, 8, 4, 1.5499999999999998, 0.8200000000000001, 0.33, 0.28),
	(29, 3, 1, 0, '2026-12-25T03:43:13+00:00', 'b59da365', '677191b5', NULL, NULL, 'dots', 'safe-move', 'random', 8227480447016542, 54909760748985691, 4, 0, 8, 4, 0.8999999999999999, 0.78, 0.18, 0.26),
	(30, 3, 1, NULL, '2026-12-25T03:43:13+00:00', '677191b5', 'b59da365', NULL, NULL, 'dots', 'random', 'safe-move', 8227480447016542, 29346776265973137, 2, 2, 6, 6, 1.2599999999999998, 0.9500000000000001, 0.3, 0.24),
	(31, 4, 0, NULL, '2026-12-25T03:43:13+00:00', '677191b5', 'b59da365', NULL, NULL, 'dots', 'random', 'safe-move', 3908115846115201, 1051968816715331, 2, 2, 6, 6, 0.84, 1.02, 0.22, 0.27),
	(32, 4, 0, 0, '2026-12-25T03:43:13+00:00', 'b59da365', '677191b5', NULL, NULL, 'dots', 'safe-move', 'random', 3908115846115201, 17010443248544483, 4, 0, 8, 4, 0.8999999999999999, 0.49, 0.16, 0.2),
	(33, 4, 0, 0, '2026-12-25T03:43:14+00:00', '52271176', '677191b5', NULL, NULL, 'dots', 'greedy', 'random', 5593885626664930, 37663156117661731, 3, 1, 7, 5, 1.11, 0.8899999999999999, 0.33, 0.36),
	(34, 4, 0, 1, '2026-12-25T03:43:14+00:00', '677191b5', '52271176', NULL, NULL, 'dots', 'random', 'greedy', 5593885626664930, 12910368754972357, 1, 3, 5, 7, 1.0699999999999998, 1.4599999999999997, 0.32, 0.3),
	(35, 5, 0, 0, '2026-12-25T03:43:14+00:00', '52271176', '677191b5', NULL, NULL, 'dots', 'greedy', 'random', 5593885626664930, 46264585814347137, 3, 1, 5, 3, 3.81, 1.1500000000000001, 2.67, 0.46),
	(36, 5, 0, NULL, '2026-12-25T03:43:14+00:00', '677191b5', '52271176', NULL, NULL, 'dots', 'random', 'greedy', 5593885626664930, 32402596610373361, 2, 2, 4, 4, 1.27, 0.98, 0.42, 0.31),
	(37, 5, 0, 0, '2026-12-25T03:43:14+00:00', '52271176', '677191b5', NULL, NULL, 'dots', 'greedy', 'random', 4995797119959875, 6792322229842599, 3, 1, 5, 3, 1.23, 5.08, 0.4, 4.47),
	(38, 5, 0, 1, '2026-12-25T03:43:14+00:00', '677191b5', '52271176', NULL, NULL, 'dots', 'random', 'greedy', 4995797119959875, 8114846630165975, 1, 3, 3, 5, 4.45, 7.869999999999999, 3.15, 3.77),
	(39, 6, 0, 0, '2026-12-25T03:43:15+00:00', '580b98f9', NULL, NULL, 'crash', 'dots', 'bot', '127.0.0.1:1', 6683780792633648, 45817747091340623, 0, 0, 0, 0, 0, 0, 0, 0),
	(40, 7, 0, 0, '2026-12-25T03:43:16+00:00', 'ff601ebe', '72c70cfa', NULL, NULL, 'boggle', 'greedy', 'random', 5593885626664930, 50144859978560270, 25, 0, 1, 1, 10.61, 15.42, 10.61, 15.42),
	(41, 8, 0, 0, '2026-12-25T03:43:17+00:00', 'b54a13af', 'e22ab6e9', NULL, NULL, 'scrabble', 'greedy', 'random', 5593885626664930, 14778323406224603, 413, 101, 18, 17, 106.55, 79.07, 18.52, 11.76),
	(42, 9, 0, 0, '2026-12-25T03:43:17+00:00', '2aa30e69', '3d35ff79', NULL, NULL, 'wordsearch', 'greedy', 'random', 5593885626664930, 19130025992129513, 20, 0, 1, 1, 1.51, 0.61, 1.51, 0.61),
	(43, NULL, NULL, 1, '2026-12-25T03:43:18+00:00', NULL, '52271176', 'resign', NULL, 'dots', 'human', 'greedy', 1, 53896208420402597, 0, 0, 1, 1, 2.19, 0.29, 2.19, 0.29),
	(44, NULL, NULL, 1, '2026-12-25T03:43:21+00:00', 'v1', '52271176', NULL, NULL, 'dots', 'visitor', 'greedy', 5822659744395813, 1539688199950821, 0, 4, 5, 7, 2.09, 1.6499999999999997, 0.54, 0.37),
	(45, NULL, NULL, 0, '2026-12-25T03:43:21+00:00', '52271176', 'v1', NULL, NULL, 'dots', 'greedy', 'visitor', 2724456931891291, 71527976288759624, 4, 0, 8, 4, 1.8499999999999999, 1.22, 0.44, 0.36),
	(46, NULL, NULL, 1, '2026-12-25T03:43:22+00:00', 'v1', '677191b5', NULL, NULL, 'dots', 'visitor', 'random', 5077406535613289, 11956198892301312, 1, 3, 6, 6, 1.9400000000000002, 1.3199999999999998, 0.4, 0.33),
	(47, NULL, NULL, 1, '2026-12-25T03:43:22+00:00', '677191b5', 'v1', NULL, NULL, 'dots', 'random', 'visitor', 3617855800706142, 16420533195341726, 1, 3, 6, 6, 1.18, 1.7200000000000002, 0.24, 0.34),
	(48, NULL, NULL, 0, '2026-12-25T03:43:22+00:00', '238c3127', '52271176', NULL, NULL, 'dots', 'uploader', 'greedy', 6085543117249039, 70232794400710665, 3, 1, 7, 5, 1.99, 1.35, 0.52, 0.38),
	(49, NULL, NULL, 0, '2026-12-25T03:43:23+00:00', '52271176', '238c3127', NULL, NULL, 'dots', 'greedy', 'uploader', 7988771687693852, 36343072187976685, 3, 1, 7, 5, 1.2300000000000002, 1.25, 0.35, 0.42),
	(50, NULL, NULL, 0, '2026-12-25T03:43:23+00:00', '238c3127', '677191b5', NULL, NULL, 'dots', 'uploader', 'random', 1618118497966379, 25771885589414439, 3, 1, 7, 5, 2.16, 5.87, 0.92, 2.87),
	(51, 10, 0, NULL, '2026-12-25T03:43:23+00:00', '52271176', '238c3127', NULL, NULL, 'dots', 'greedy', 'uploader', 4961589607943609, 44299551199739690, 2, 2, 6, 6, 2.33, 1.88, 0.96, 0.72),
	(52, 10, 0, NULL, '2026-12-25T03:43:23+00:00', '238c3127', '52271176', NULL, NULL, 'dots', 'uploader', 'greedy', 4961589607943609, 44299551199739690, 2, 2, 6, 6, 1.06, 1.1400000000000001, 0.24, 0.3),
	(53, 10, 0, 0, '2026-12-25T03:43:23+00:00', '238c3127', 'v1', NULL, NULL, 'dots', 'uploader', 'visitor', 4861138570103289, 26993621764356180, 4, 0, 8, 4, 2.01, 2.52, 0.41, 0.82),
	(54, 10, 0, 1, '2026-12-25T03:43:23+00:00', 'v1', '238c3127', NULL, NULL, 'dots', 'visitor', 'uploader', 4861138570103289, 406598802831717, 1, 3, 5, 7, 1.91, 1.6900000000000002, 0.89, 0.8),
	(55, 10, 0, 1, '2026-12-25T03:43:23+00:00', 'v1', '52271176', NULL, NULL, 'dots', 'visitor', 'greedy', 1896799112830205, 53252581309664006, 0, 4, 5, 7, 20.07, 11.11, 14.17, 5.82),
	(56, 10, 0, 0, '2026-12-25T03:43:23+00:00', '52271176', 'v1', NULL, NULL, 'dots', 'greedy', 'visitor', 1896799112830205, 64149707132197363, 4, 0, 8, 4, 2.24, 1.5100000000000002, 0.48, 0.46),
	(58, 11, 0, 1, '2026-12-25T03:43:25+00:00', '677191b5', '52271176', NULL, NULL, 'dots', 'random', 'greedy', 5593885626664930, 12910368754972357, 1, 3, 5, 7, 8.21, 6.98, 3.64, 3.86),
	(59, 11, 0, 0, '2026-12-25T03:43:25+00:00', '52271176', '677191b5', NULL, NULL, 'dots', 'greedy', 'random', 5593885626664930, 37663156117661731, 3, 1, 7, 5, 1.1400000000000001, 0.6, 0.26, 0.17),
	(62, 12, 0, 0, '2026-12-29T21:13:30+00:00', '238c3127', '60caed95', NULL, NULL, 'dots', 'red', 'random', 4939353331794508, 68765084343582655, 4, 0, 8, 4, 5.48, 1.02, 3.1, 0.3),
	(63, 12, 0, 1, '2026-12-29T21:13:30+00:00', '60caed95', '238c3127', NULL, NULL, 'dots', 'random', 'red', 4939353331794508, 13667682526379453, 1, 3, 6, 6, 1.22, 1.3299999999999998, 0.25, 0.3),
	(64, 12, 0, 0, '2026-12-29T21:13:30+00:00', '238c3127', '60caed95', NULL, NULL, 'dots', 'red', 'random', 6827968004357835, 29084955283441893, 4, 0, 8, 4, 3.65, 0.79, 1.56, 0.21),
	(65, 12, 0, 1, '2026-12-29T21:13:30+00:00', '60caed95', '238c3127', NULL, NULL, 'dots', 'random', 'red', 6827968004357835, 35714723874518845, 1, 3, 5, 7, 4.08, 6.43, 2.21, 2.83),
	(66, 13, 0, 0, '2026-12-29T21:13:30+00:00', 'e7d76fb0', '60caed95', NULL, NULL, 'dots', 'blue', 'random', 4939353331794508, 53090238588586873, 4, 0, 8, 4, 16.06, 4.24, 5.03, 2.65),
	(67, 13, 0, 0, '2026-12-29T21:13:30+00:00', '60caed95', 'e7d76fb0', NULL, NULL, 'dots', 'random', 'blue', 4939353331794508, 53090238588586873, 4, 0, 8, 4, 1.7699999999999998, 11.85, 0.28, 6.24),
	(68, 13, 0, 1, '2026-12-29T21:13:30+00:00', 'e7d76fb0', '60caed95', NULL, NULL, 'dots', 'blue', 'random', 6827968004357835, 48075083796739040, 0, 4, 5, 7, 7.120000000000001, 1.9399999999999997, 2.6, 0.44),
	(69, 13, 0, 1, '2026-12-29T21:13:30+00:00', '60caed95', 'e7d76fb0', NULL, NULL, 'dots', 'random', 'blue', 6827968004357835, 48075083796739040, 0, 4, 5, 7, 1.21, 15.58, 0.28, 4.35),
	(70, 14, 0, 0, '2026-12-29T21:13:30+00:00', '238c3127', 'e7d76fb0', NULL, NULL, 'dots', 'red', 'blue', 6870884050822609, 50149764482747579, 4, 0, 8, 4, 33.510000000000005, 2.99, 13.32, 2.22),
	(71, 14, 0, 1, '2026-12-29T21:13:30+00:00', 'e7d76fb0', '238c3127', NULL, NULL, 'dots', 'blue', 'red', 6870884050822609, 23008465790403442, 0, 4, 5, 7, 3.2199999999999998, 7.5, 1.69, 5.27);
INSERT INTO public.ladders VALUES
	(1, 1, '{"dots":[3,3],"move_ms":60000}');
INSERT INTO public.next_game VALUES
	(72);
INSERT INTO public.packages VALUES
	('a662f2baeb232ccb786cb49110ddd08a531e8d8e44a7058ceeb12279972d9c0f', 'bot.py', 39, '\x66726f6d20626f74732e67726565647920696d706f72742063616c63756c6174655f6d6f76650a');
INSERT INTO public.rating_points VALUES
	(1, 1, 'visitor', 'v1', '2026-12-25T03:43:21+00:00', 1, 815.9, 166.6, 1465.2),
	(2, 1, 'visitor', 'v1', '2026-12-25T03:43:21+00:00', 2, 742.6, 194.4, 1290.9),
	(3, 1, 'visitor', 'v1', '2026-12-25T03:43:22+00:00', 3, 410.5, -141.2, 962.2),
	(4, 1, 'visitor', 'v1', '2026-12-25T03:43:22+00:00', 4, 542.4, 135.8, 948.9),
	(5, 1, 'uploader', '238c3127', '2026-12-25T03:43:22+00:00', 1, 1184.1, 534.8, 1833.4),
	(6, 1, 'uploader', '238c3127', '2026-12-25T03:43:23+00:00', 2, 1000, 554.4, 1445.6),
	(7, 1, 'uploader', '238c3127', '2026-12-25T03:43:23+00:00', 3, 1003.8, 575.9, 1431.7);
INSERT INTO public.records VALUES
	(1, '\x78019d524d6fdb300cfd2b842e6d51b595ec24ce8461b7f5d69e7a8b8340b1e944a82c0592dca108fcdf4bd96db061c00ef3c106e847be0ff2cc3a1f7a9d98929c9976fa1c748f4cb1d6a7c8388b98927187c8d4792ea94dc9cb2d67bd7fc35d4ff595a087b343d0cd5c28c498fb308f2b2a21bec955b55eacab72b1e6ec64f53b066adb9c999b991a1f023629ee4c8a683b227d2384f18e542c65252b2d2a36f20b7e1ffc2bba3f60fbaa5bae74d7b0f153d94c10315b2371592c516e0a2eb79cdec536e30824eee9af3fa1238f4ca53060269afb2892af3ec9c5d427fed1471303c6c112234d2053984588dcc97e19e7304c5202ea38596b828e4772411be890ac4f915c98ff82b598b4b114c9936f078bcf3e3dfac1b53f43f041c1b3877eaa430eb5852be7d3913ced8e18f00aaee7ccee4fef1cac7108f2a6762f79637bddbcc275ef63025a02ba048db616ac8ee946d50ee0d158849a3dec7d7ab84ca9d9d71c0ec6c1f799fb47c60398fee44382df15d4ee3f54d332473aa4a443c2769737c90a51acee6471572c5f44a916a592f256082504e598fc10b279375f73c8e9d0058e1fa498ed71'),
	(2, '\x78019d524d4fe33010fd2bd65c00ad013b699bae85b8c16d39716baaca4d26d4c2b12bdb01a12aff9d7102d5ae56dac3fae0c378debc8ff1093a1f7a9d40490ea605557078d13d8282d6a7081c22a664dc4b04759a4b6a53f272cba1f76fb8eba9be127408167433170a31661cd238595442fc94ab6abd5857e562cde168f50706826d4ee066a67df0afe888eb8d1e8c7744beafbae54a770d8cfcdcd6f810b04971675244dbfdd1bf9495acb4a860fc52361344ccd6485c164b949b82cb2da7bbd8e63e6a1237f4ea8fe8c823a81406cc8c338e22f9c6492e269cf8078e26068c8325469a406a318b101909efc6390c53ca01759c3c3641c703b9a00d74489ea648ce8aff6a6b316963299b5fbe1d2c3ef9f4e807d73e84e083624f9ef5539de5505b76e17c3a90a7dd01035eb0cb39e39be30767d63864f2aa76cf79637bddbcb2cbdec7c4285d748935da5a66754c57aa768c3d1a8bac86dbbd4fb7e729357ccfe1cc38763773dfe77ec64c7ff421b1df15d4ee3f54d33247fa48498784ed2e6f120a51acae65715d2c9f45a916a592f287104a08ca31f92164f36efecd21a743898f9fa32ded72'),
	(3, '\x78018d52cb6edb3010fc1582a70465129292e584e7b45f90532d37a0a5b54b44220d8a72e11af2b77768e581a0971090002e6776661f27be0db1b7891b25b86bb92904dfd99eb8e16d4803177ca0949cdf0ddc9ce6905915a2580bde87033df788571207b4689b39a0e59479847465552ef5a22a4a7daf4bb540f67d678f14415b9db89f957611d823b40e7870c1437ca1f552a965c527f10eb3de7fc2d845d3de3f6c4b3ebdba99930e94cb81a16c10322b29d45ae0afd7190790bcc56bd893475ddca4385256997968c31b4f5d78ea6bbc4f7af2a2a73ef41e8aec31d23076f006ad26e002735200cbff38ef295e4c47b2c3a5034db4c36fd48bf96cc96114b961ef1eff83b594acebd0b99f14c3a33bb8dcc8ef31866858fb7a659b23fb8b6776b509e9767f14ac739e98beaefd531edec6362fecaa0f4362911af28935b6eb586787746d6acfd80fd711abf91de8f9438a9abf2511ccf98c6fc6ce26ec019a9f290ca9d2183d53ec8ec93992a338e7f3aff3b9f65f308c094fd8a86463a2f6398f976ba9ab1ba56ff4e24916a62c8c52dfa43452a265294010abe5e7b58e61f4584535fd0304e6e98d'),
	(4, '\x78018d52cb6edb3010fc15624f09ca2424f570ca73da2fc8a9961bd012ed12914883a25cb886fced1d5a4980a240510212c0e5cecceeec9e6917e2601269c9c975a44b4e7b3358d2d4853412a7d1a6e4fc7e247d5e427a5df062c3690847fb32205e0b1cc0a26997801273c6d94c57972b55d545a91e5529ab82d3a137271b015b9fc92f4ac67b081d1175c143d9546df7f87957d2cc3f72f6117ca73fd22aa55652ae6a9adfaa5948479bdb4141b940c8ac05971b8ebfdae43c24897bbc8683f5e88b748a93cd420b0e36bce3e41527ff890363b4e3d443110c6dc00592820b3cfc74dedb7875365a335e5b6ba3197fa00bb8beb30e06671b3e2afe2badb3c9b81e967cb3313cb9a3cb0e7d893144cdbab72bdb9ed82f3cb39b6d48f7871367bdf396a9dbc63fe7916c4dfbca6e863026166d6b7d62ade97bd69b31ddeac633f6d5f59635f40078fe40d1d03b0967cee7fc76ea4dc2746169863050a5297a26d903134b2447712e97ef974be3ffa360cc6dc69e241393ed5ef2d0480955df4975a7aa6751e8b2d0527e12420b01cb52802016c62fcb1ac3e4b16072fe0db9cddded'),
	(5, '\x78018d934d6edb301085af52ccb64c3124f5d370d9337415d7081487750d48a44151490343072a7a8c5cac6facd4a68b18a816824c7d336fe6e9f940df631aba4c4e2bda3d92ab156dbbc193a3c798475234fa9c77613b923b2c476e65955d2b1ae293bf1f70de302e94a56eb31c189ea5cea35dabdbaaaeb8d6dc548db5c0f67df7e213ca56070a8bd236817d81d6135eec6280786d4cab75dbd0ac4ed85d7cfdfde1cb05c6e6f6f6a1d50f388c53de4fd8036d651d2865ff130ff4e3f557dfc76f81e6f5fc36f6a23efa37503641e18a955e2bdccd5a3840fc096de2de0718402ea7c9cb384b1dfc3ad719d4e9ffab43c7bf75faa867703fe9d9fa8a021f15b820ab3379d15348a30ad214e4c5d4b2adcc7052d79faff45cc8c217ddbc4bca2ea25e92e64c16eae2d6bfa47d9764ec225fa59893afcdb9b854905a9f7b162e893fa25e9266860fc98f538fd4e02b6f227e20165676a2e75d083e1d73957c371e43ba89c3bef719399f91f7dc253cde4ba6c8b0696eb4b931f557b6aeb24eeb8fcc8e1941cd714a12fc001086a43805fc51ccfc07776e08c7'),
	(6, '\x78018d93414ec3301045af82668b8b6c274da8979c811525aad2624aa4c4ae1ca750553910e218bd187f1a89a688aa6411a5ce9bff6726bf7b7af5a129231925a87a2193095a978d25432f3eb624a8b531566edd92d90f47669e88a410d4f8ad5d3438cf242e948572351c68d9739d855caef2749acaa992599a2509b04d5dee6c40d97c4f6e707af287af9b07786df1a2f20ee652cf66cb5c2d71e8bbb8e9d02078ee530b8af6030ff476f8ac6bffeca82f7af123b60e30de9d894db5ce95ca338043db837b6b590f2df124d09f4ba10a81bb2e980324eff0d66facc302c8c4d059361aeab0af539d469dfa5fdd999f3cd6c9939fd27f3ab0b698ebb1c3983cd3e419142639cd30bba03990a369d5057068732c797f2247e64a30a971bf662e8f242ffc1ac96aac3926f30bee3cd039391a7dd42733bfd6a9f31e9d04db763542818fbcf2f88154f0d205bd57ced940c67575cd58d91e63baf2cda6b61149ef91f858063c2e3855a4a5ce264a4ff4f45126264d8c52b7521a2991cce8bbc0d1770011a3e03b87bf8aeebf014b150a30'),
	(7, '\x78019d52c16edb300cfd158297b698da4a8e93d4c2b0db7a5b4fbdc541a0d87423d4960249ee5004fef751f11a74d861c07c10608aef3dbe479db0f3613009b512685bd46b812f6620d4d8fa145160a494ac7b89a84f73496f1662b11538f837da0d5c5f49fe18164c33170a39651c31ddaaac8a875256aa2ccb4aad2b81c7debc5360d8e6846e5632ceb1d01b57ad77ac6c964dfb5075254ee2d2b30ffe95fe6cdbafbbe5ca740d4ebfa7994923653b3c501e9065364aa8ade0b3d8e63e6e92777ceb8fe4d817ea1446ca42338e63f8c04946fc0bc78c81e2d8b32233349e7f58520ac9173fad7314cea30432f16cad09261ed82ca7de91e580730c17e5bfda5a4ac6f61cc90fdf8e3d3df9f4e847d77e0fc1070d4f1e86731d72902d5c399f0eec6977a04057703d6776777c17d05b47a06e6af79cb7b437cd2b5c0f3e2608d4904bd098be87dec474a36b07f0687b821aeff73edd5f586afce011601d7c9db5bfe57e003b1c7d48f07982dafdc7d4bccc891f4f322151bbcb9bc44216ab5b55dc16cb67b9d0e5422bf5454a2d25e798fc18b27937bfe090d3415d4cbf0066c3e90b'),
	(8, '\x78019d52c16edb300cfd158297b698da4a8e93c6c2b0db7a5b4fbdc541a0d8742354960259ee5004fef751f11a74d861c07c106092ef3dbe279db00bb13709b512685bd46b812fa627d4d88634a0c08152b2fe65407d9a4b7ab3108badc03ebcd1aee7fa4af2c7b0689ab950c829e388e9566555ac4b59a9b22c2bf550093c3af34e91619b13fa59691fc32b79d67ae3860d9ec5f70fdd7265ba0627711933fecf19b36cda75d59538fdde66261d28dbe185f2822cb351426d059fc536cff190bce36e3892675fa8531c29abcc388ee1032719f12f1c33461a46c78accd004fe61492924377e5aef299e938d6486b3af269ae1c04e39f58e2c079c63b86cfcd7584bc958c779fc08ede8e829a4c730faf67b8c216a780ad09feb90836ce1ca8774604fbb0345ba82eb39d7bbe3bb00673d81baa9fd73bea5bd695ee1ba0f4382480df9048d710e9c19d28dae3dc0a3750435deef43babfb0d4f8c123c07af83a6b7fcbf300b63f8698e0f306b5ff8fadf932277e3cc9c444ed2edf2416b258ddaae2b6583ecb852e175aa92f526a2939c714c698cdfbf905c79c0eea62fa057c11e90c'),
	(9, '\x78018d52d16edb300cfc15824f2da6b692ed248b9ebb7d419f16778162339d50590a2439431624df3eca6e0b0c038609b001513cdef1c833ee431c4c46ad04da1ef55ae08b190835f6212714982867eb5f12eaf31cd29b5ad4cf028770a4edc0f1a5e4c3b068ba3950c94bc11197ab1ad9344bb55e57b2a9eb15931c9c395164d8e68c7e6632de33d191a3367866368baeffbcde3778111f395d8891ba9cb6362772fb3ff2176aa55646aef0f2266bae9ea8f4c5ca8a52e6db48219fc546f1bfe47192bce7d77020cf0da2ce71a4c238e358ea3b4e0935e1aa7fe0b862a4343a66e40aac968a8889117f5aef294e16473269eab18b26fde02ed8fe3d714f931f1f8aff4aeb291bebd89b6f14c3a33dda62d5971843d4d0bf5d6177825ffc0c37bb90ef0f2701ce7a82eab6f54f65363bd3bdc2cd105206b6927c86ce3807cea47cab5b0ff0d53a82161f185e3e2ed1e27b1101d697fc6e7426f398d9d202012e95c7e841c103c83952a27caed7efd76bebff4330cfad2c4c363153bf2d43c34a56cb3b55dd558b2759eba6d64a7d92524bc996e5c084bc397ededa1846cf9b565f7e03e22fe1e4'),
	(10, '\x7801b553cb6edb3010fc95054f09ca38d4c376ad5b81b65f904b6bb9062dad6336326990945d37b0bfbd43a94d11f4924b090892963bbbc3d9e1b3d83abfd751549914a6c54b49f1a8f72c2ad1ba188414816334f63188ea790c55cb42162b29f6eec8eb3de233850598d7cd18c8d525e118f5f25295e52c5b2c725516c51c5d0e9d3eb3076cf92cecd8a971de7313c3dac4c0dd164d8fc830ce82c5349b6773ade608ba3e1e7a50053031cea588fc031fe28beb29b08d540be70ea116924e3bd3ecc804d214a207ff097da0c438c5e2c9916ebf832e30e998923af3c4b45c2a496a256999a5f76a525b71595de40b516ded2b727adab4ef17db1259a31ee3b102277e902435045f94455514454d0491a426d87507b66026aae87b4e5d461c34fa83cb6436e0f2b7e05ef51b71d95fdc1472197bd4dd3065293c6ffba0bbffa9dea08ae7d0775003a7c398390934a8214ec65af6834c9e751886dd781d765018a6dc32cc30ccfa45957fd25a8edaa4237c65ef3e9aa3499ef9e4bdf315b5bf7f6973a69fd8a69b8d8b93c3398dda32e5b7b57d4886dde8e6896ef62e44820793211add75d4e9106fabda127d361dc358f780a7072592bfc622928c4df94ddfe908ef63dc094228157b6f29a37b52632445b1aed76fd76b6ddf4078709e0851fbc8ed3a194ae42a9fdd65f95d3e7d504555165596bd53aa520a92458786b84e1689709077bdc5f52b2ebf00689438ae'),
	(11, '\x78019d52c16edb300cfd158297b698dacaf69c2c42d14381f6b69e7a5a5c04b2cd3442652990e40e45902fda67ecc746c55db6a1400ff3c18228bef7c847ee70edc3a013aa42a0e9f9e0f3490f840a7b9f220a8c9492714f11d56e0aa96525aa4781837fa1d5c0f199e48f61417753a094fb8ca3cc57d5b36a312fbe2ceab292b216b8b5fa9502c3963b7493521bfc3339d67ae107e31d8bb7f3753dd3eb0ef7e298f6cdfffc0137ffa4c972b168e7458bfbb78226de48b925ae29d7c84a4b29e4a35816fccf799c242ff8d56fc9716ba85218290b4d38b6e00fae609c14e50738660c1447cb8accd079beb0e44111bf1be7281cdc0da4e3a1b52ee8b8e12ed8f93519f6383b71acf85d5a4f491bcb967cf5fd68e9dea73b3fbafe36041f14dc7b180e71c85ef670e27cda704fab0d053a81d3c9da8bedab006b1c4171d6b8873ca85677cf703af8982050472e41a7ad05ab633a538d03b83396a0c1cbd6a7cb234b83bf790418075793f675ce0730c3d687047f57d0b8ffa89a8799f727e990a85fe5496229cbd979519e97f583acd4e78af7f493944a4af631f931e4e6ddb4c521bb83aadaff028191ea17'),
	(12, '\x78019d52416edb3010fcca622f49502621a5caae89208700c9ad39e5542b3028691d13a14883a25204865fd467f4635d5aa9db22400ed54182963b333bb3dce13ac4de24d44aa0edf853087c323da1c62ea401050e9492f54f03eadd54d2cb52948f02fbf042ab9eeb33c90fc3a269a74221f7194799afac66e562aebe2caaa294b212b875e69522c3963bf493d2b7f0f307dcb0d60b1fd8e0595c168b4533570deec5b1ad89e199fc3f6dcd7c5dcdccbac5fddb4013ef40d912cf946764a5a514f2512c15bf731f37c90b3e0d5bf26c0d758a2365a109c751fcc129c649517c8063c648c3e8589119dac03f2c7950c4efd67b8a87512299e160ad8d66d8b00b4e7e4d9633ce491c95dfb575948c751cc9d7d08d8eee43ba0ba3ef6e630c51c37d80fe50879c6507273ea40d7b5a6d28d2099c4e995d6c5f0538eb09d459ed1ff2a21ad33ec3691f8604915af2095ae31c3833a4335d7b803beb086abc6c42ba3cb2d4f89b4780f57035695fe77e00db6f434cf0f704b5ff8fa97999f9fe24131375abbc492c64313b57c579513dc8527f2eb5529fa4d452728e298c319bf7d32d8e391dd4e5fe177150ea18'),
	(13, '\x78019d524d6fdb300cfd2b042f6d31b595ec26698562b7f5b69e7a4b8240b19944a82d05b4dc2108fcdf47d95bb661c00ef3c186a9f7413eea8cbbc8ad4b688d425fcba754b8772da1c53aa60e157694920ffb0eed792ad965a9cab5c2367ed0a695fa5ccb233476d55428f4907934ea3d3d95fab134a61450b150786cdc895868cb3386c969cbf19d82787dc8818f41ccb78bdd6cee76150eea02dbb3489efe80cd8a6261cc628ec38f8626dd8ef248d253ee519c965a99b59277b1ce3801e93b398d470a321adac43d65a3892751fce2e99167fec11345a6ae6fc45114aa283f62a99530f19b0f81784c97c975e36815bbee205348f23bf292714ee2d2f15fb09a92f38d44f235d67d43af31bdc43ed45f98235b788dd08e75c859d67015623ac84c9b03315dc1f514edddf1a4a0f181c0dcacc25b5ed4d655ef70ddc62e0153452141e59a061ad7a51bbb0a002fbe2158e1fd36a6fb8bca0a7fea28f0019e27efcf190fe0db63e404bf77b00affd1b52c7390fb931c27aa37799358e8627e6b8adb62f6a64bfb505a633e696db5961c53ec390f1fa65bcc391db40fc3775c32e98f'),
	(14, '\x78019d524b6fdb300cfe2b042f6d31b595ec3c5661d86dbdada7dee220506c26116a4b012d770802fff751f1966d18b0c37cb061ea7b901f75c65de4ce25b446a16fe43353b8771da1c526a61e15f694920ffb1eed792ad955a9cab5c22ebed3a693fa42cb233476f55428f4987994f5caa7a7527f2c8d2905542c151e5b772216daea8c6172dab3604fe2f52e073e06319f17c5d298e5024775856d39be51f803b65deee60bb7ab71fcd1d0a4db531e497aca3d8ad34a2bb356f22ed6192720fd20a7f1484146439b78a06c34f1248a5f3c7de1997ff04491a91f5a7114853aca8f586a254cfce64320beb4c2e4facb6835bbfe205348f23bf292714ee2eafc17aca1e47c2b917c8dcdd0d24b4ccf7108cd17e6c8165e2274973ae42c1bb809311d64a6cd81986ee076caece17852d0fa4060eeaaf09a17b575f51bdc76b14fc054534850bbb685d6f5e9ce5601e0d9b704153e6e637abcaa54f85347810ff069f2fe9cf100be3b464ef07b0755f88fae6599a3dc9fe43851b3c99bc442178b7b53dc17f3575dda59698df9a0b5d55a724c71e03c7c986e31e774d0cec6ef395be990'),
	(15, '\x7801cd55416edb3010fc0ac16b1983a46ccbd6ad7d432fad6c188a4dc76a25d22029bb85a107157d463ed659295094c4057a49521d2482daddd9d99d252f7cef7c5d449e29c1cb1d3e33c1ef8adaf08cef5c0c5cf060622ced5de0d9a5dfcaf244246bc16b77329b1afb7389076ebed8f61b5ab6e467104fab349d2f16f3649e2c92e92215fc58153f8d875b7ee1b647faeaee7fb34fc03ae147e92cc0a55e2e6f53758b4dd7c463830c614f896ac1a3f981053fdcffaa2ab7b2bc5db76208b675de9b6d0c9b320653ed9f449da954a5854c5f464d86a85f5cc382b191adb873c7b0e2829d0fe5f6c0cac00a16a2473126ec2323fab417cf8e15bb6fe00e1faa996055f9ddb03c9782c9b560b9a2ef7a4289224de280223f70780bb4c55ba0bd2a9175fba0b75e36c150112139ea0184810aa3d0b9c69bec602427f8eb8ec6a2593c8bbe3154fade0f4a7feaa784fa17bf119eecf00875c0d3b3ab0812b105f21b21ccd0fdd29e8aaa9b37c1bdd937a1a820e857ab6127bc1755934277b9e9118be42a0bca9fea3b62a13131ff050bd5b1d0780fbdb84ea26f1a356430d4d3f7243112622f136ac8909b5abe676e23b1f7cda7323fe6a61f6532b2a4017c261399fec5b217d438668bf0de84a6c26c6356718e1b1af784b4c7cfa5b5c67743ef4d11ba3b62ebea636522ae9916d74d2c3c961b3a19b8967a7ea3f48d9e7d9649364d32a53e48994989833fbac6d3bd6361880e78d758dc53d3f60f5ad22790'),
	(16, '\x7801cd56c18eda3010fd15cbd77a91ed4002b9b5dfd04b1b10ca8259d2061bd90eb4427c50d5cfd81feb9b640561b7875e9a258724726632efcdbc19fbc437ceefcac8732578b5c62315fca9dc199ef3b58b810b1e4c8c957d0a3c3f754b7991886421f8ce1dcc7287f554e2829b2f57dd829667f233f89f5659964ea7699226d3643ccd04dfd7e54fe3e1569cb8ed22ad9cf76615c3b28ac1d41b043dc0a2721628262a535929332cba26ee1b40852321d68247f3032ffc8b6b583036b239776e1fe65cb0e3b65a6d591558c942f4c03f621f1921a6b57874ac5c7f035cf8104dc1eaeabb61452105930bc10a45cfc5686ef95974d1c68346431506e4a650bd21c3416b43861b48280b92ca8ba2bfbae7dfecd38d90a59ecd1e33f5f856c8d7ec6f9f7fd5b523d52dce2f1dd6354a30a478189284d1011028745a68dcc90e467284af6e6f2cb4cef3e81b43703a3fe4fbd64f09f52f7ebd78b28d47512ff112e4b5b287b26ee786e0de6c9a50d6ffb31fdb6e7cc349828d40467a9c94beb2bf61a15b4b7d65a1933b6141f8a9a23d1672f657164a100b8dfba516fa7e6a41baa48a5cb0f559f494d8554df659f42d7b55eb3243ac2fff54d848de4f7b3d6cd481afaaa6267783ad53543f6fd377c086aa79139a1a130c13099bbda1a19690def9b1b2d6f876b479538676cb5fb9ddbe3611c787338e11b1f4785dd2fce35aeaf441e9073df92c937c9ce44a7d903297124335bac6d3f4b53084ccbc6b2cce1fe3f31f9c2fbbfd'),
	(17, '\x78018d525b6edb3010bc0ab15f09ca249414c9363f8bb627c8572c37a0243a2142930645b9750dfb3e458f918b752825468bfc84801e5cceec0c77f7406b1f362a92cc38990e9f19a747b5d124a9f3b1274ebd8ed1b8c79ee4610ac965c18b15a78ddfe9870de295c0022da8760ae4e298783ae52bab625e95e5ac288b4264734e5babf63a80b63c909b94eefdcb1ff6195a3b1c18ef202ef2c5a299650d827e88db010e814f46734e51ffc40f3dbdfcb6d6d78e8eab233f2753cefd9749956d375fac6f819a3c4fd2bd4ec9603b5d03c99739172b8e77b64a3880c4354efd563bdc9e640c834e2a130fd57ae38991273ec6fb476fe265609ff5b22a790cba1f2cbc41abf5d8c0dc88a51fc6391d46d341ab7eac531b54ff84fba28d6b6dd0b054a6b3c777b04e47652c6a77af83ff62762695fb6b083e48d6bd6e59b367bf70cc2e1a1fafb77bceac719ae597b5bb4b2d6e54fbcc2e36be8f2ce856bbc85a652db3aa8f97b2768c7d3356b39a6e404f0f52d4f4968433e312be1dac8a9816143f511852c5213896b11b26a6488a629d4edf4fa7da7dc0f03807d44715a2ee1e527b2917797595e5577979270a795bc82cfb24841402258b1e8218400720fa19fce030b0e5f12f15e3f764'),
	(18, '\x78018d52ed4edb30147d15cbbf40187012525aff9c064fc02f9a0e39c92d5873ecca71caba2a7d9f698fc18bedb8294868d2b448f9f0cd39e77e9cbbe76b1f3a1db9ca04372d5e73c19f75475cf1d6c79e0bde538cc63df75ceda7905a16a25809def92d3d7588cf242ed0826ea6402ec7c4a3a457ce8af9ac2c6f8bb2286452df58bda300da72cfdd94493b87445b448d77c8accba69d2fd6377c141f9847fff69b7df90493f96251df6635827e889b015d403335836a22fdc0077f79fb65adaf1c1f57e3a9e629754f27606a03c4652ee44ae099ad120e20790519bf2187eeb98a61a054cec4c3b4de79f2c893ffe44131503f58540485c6e3809447267f35ce51381a1048f7c7013441f72f680be6acc9c086d4d847c57fc15a8ada5874fb48c17f355b93e67817820f8ab5a723ab77ec277eb3b3dac7abcd4e306b1cb1fcbc720fc9b85a37dfd959e7fbc80235e4226bb4b5ccea3e9eabca31766f2cb18a5f839e6e4854fc5d4430e312be19ac8ed8018c345118a4e2101ccbd83593532445711d0edf0e87cafd47c1c9396c53d42152fb944ce3b9cc6797597e99970fb2503785cab20b2995941859f44888b57200c2a5e00787352cc73f44d3ebc7'),
	(19, '\x7801cd55cb6edb3010fc1582d732061f9194e8d67fe8a5900d83b06947ad4c1a24653730fcef9db51c58ea03e8a54e749084d5ae766767b87be29b107736f35a09deaef178167c6b778ed77c1d72e282279773ebb789d7a7c15437469885e0bb7070cb1deca5c485b068578341cb33c539fa9f29d473692a531455298d167cdfd9571711d69cb81f32ad428c6e95d3b2cdc9751b243dc0a30d1e5514aa529595158ca1cffb1ea522902ac6bfb2fb8117fe35f42c399fd99c87b04f732ed8f1a55dbdb03631cb528ea87fc63e33aa986cf918985d7f43b98821988275ed77c79a460a261782358a9e8bd9dcf3b318b23dde355b79d76c0ae4dfb195ea4ecc2d88bbabc4b611727c9d2a4beb4aa9aae4e7ab98074d2647e2829e492d101bb4a017a2d1b8931f9ce40c5fc3de79c88ad739f68e120d71e8e45b9c140a710af77f881be5930212441c04f896cf3ce174fa83ed2e4754f0e8367db2ddff94fe45f8bf61d297daf4189379baa19fa0a0ae51ef6e2868c67c0414d45b6274d4616dfe8882d823cf11871aeafd402826fa52cf37141325125ed2e3950b3d53fa2f9e84574e58ab6e9e237e87ce4cf9c5d47abfce8c6a23be7e39b1ea3d4e10ba1d5dea3bcc13cc076c394723862689e0c7d67b1779edfbae23379b2eeb6e1576fbce65acce335668b611af4b1a485c4b5d3e28fda08b2fd2d48fa656ea9394b594186a39f491069d8723788fa1f7d8bdc5f9275bc168a6'),
	(20, '\x7801cd545d8fda3010fc2b965feb43fe20492f6ffd0f7da9024216182e6db091ed404f28ffbdb3a407a1ba93fa72a7e32158ce6c76676677cf7c1be2de665e2bc1db0dafb5147c67f78ed77c1372e282279773eb7789d7e7f1aa6e8c304bc1f7e1e8567bdc97123f8445bb1e2fb41c28cee17bca14eab13495298aaa94460b7ee8ecb38b086bcedc8f997611d867e43ae2451b3c92175a574a55251fc415b60e31ba754eab3627d76deff1aa529595152e439f0f3d18e1fb44cc089edd6f1cf88fd0b3e47c660b1ec2212db860a7a776fdc4dac42c4b3982e68c7d63448ceef22930bbf9095688213504ebda5f8e358d144c2e056b14fd2f670b7f2993b2151f9aedf163b22d87bf768fae25474ce13809059d21835e8a46e3493880e40c6fc3c17928caeb1c7b47368e7168b497382914e2149eff1137c9a72f7177f9f4d73732c02764804b2f9595b0a8f547db51bba398e8b67db2dd7bf6c7a53b5e518dd813976b6d5abfc182f42595af48537d2a1677b5e9eac662e2dae8b69cb2d0ea55a4865fff28a3cc0d39e920729690137f31ef9fc4deb1f526f6aaf98dc49d30842479aef62a3de01c5dea3b8c1a4607bbcfd1f4cd89303fb5debb7899c1e86cba6ccc75d81f3a97b174072cdf6c238e2b1a54aea52e1f947ed0c57769eab9a995fa22652d2596650e7da42dec01a46108bdc75814c31f445cd84a'),
	(21, '\x78017592db8e82301445ffa5af53c969cb45fa1df3668ca9520d09b4868b9389e1dfe71c6aa04c9487725bd97b9fcb935d7dd79a8169c1595d312df17e33ad659a557ee81967bd1d86dadd7aa69fe1933e28ae8e9cb5fe614f2d7ecf01af89488b0aaa84bd10d93ecdf194807af7c6fcda0ec1c393b9a0dd1957f916d51ff8a3f60eedf2a210a538676ce20bd69babdd91cf863c676565548ee42b4590ee2dd50121189a1d0417478ea73c1287509aa882d40389c9666924e1458a952cd54a6e3461d65c4848b2158c24252750a2f0cb1c9274bf929124cc24455848f55e339002f9958c6246ee5434b92fa543a2e407776a12c4a4fcd424d28cda09898c2adab887da979c2a29a29c51ed6144db2e89b73989f957915413f6a1b3fdd8e0e071ac178f2f3879aa9bb39fda39db31edc6a621ccf4f39e5d7c7b6fec80ab3ae1ca0ea6c3c7136d0e9320f39d903b997d83d2a9d2427e016800dcbec18f1dedae4350a29a1f1deeba98fe003801f003'),
	(22, '\x78017d93cd6ec2301084dfc5d79a6a77f3077e8ede104286982a12b1911da82a9477ef3a46c4a96873b012e7d3cc6c3cb98b93f3bd1e844229ba562822293e756f8412ad1b8290229861e8ec6710ea9eb6d4b690c54e8adeddccbee7fd1af81a236958a1d8c01ab15a9735af04ac7b39eb6fe319dcde854dda419fcc2a0ab0c18ddf75ceb2e3a1dab4baa82b31ca27e9b56d5dbfc0eaa6c10d1e187ba448d2c1c439200563b32d4adc495e69173986e0bda1289d484e362560121e24ce640666923481944b52f95212254ce699241633b9d08c64547ec6a4cc7d11937e0f84997ba69906823c27ae5fbac39433f2b37ba699b9a78988f92789f88f66e467b27e49a6235acc8e7f9171f6c597c766647d6fc2f5cc07cfc77a74fcc0275fc699c45767adf15323bcd1616ad8d1f597b319b8a723f775d09e6ff7b1368280ea15d28aaa0f28545928a4370005c0d51bdcd5c7e25a06f9fff0ee6ab9e838fe000488ee50'),
	(23, '\x78017593db8e82301086df656eb79a999683f639bc23c6b05a0d895053d08d31bcfbce8091b2ab5c341cbe7cff4c3b3ce0e8435d766049417500ab8d8253593bb070f05d0b0a5ad77555736ac13ec657b630ca6c15d4fee67635bfcf90af5e48c78624d348c44b863a435a29b89ccbbb0b0c160f6846775b1edd42041c70e36f956f38f13b5d1f4a93a5d0ab17790a6cbdcfb054eb9c28cfa07f5631aa5b277de058188715a8f45615c4ab700c99659e8b7a24b9e3a182812426857f92b834349133270e244d24651319394909492a22754446ce91d4ccbfd22979eb44b6fd71929ec8c889cff4d8f9be23a970b64bb8fc04ca76ea789370358547ad4b2b4246ad7f524af60cc4f5a48cfa11e67f38ef5770edf5cce7cea7baf7fcc0079f483cfc544de3c23010c195ed30607b5f5fceaee331ed795cbb32f0ed4ea606340feb82f442a71b34363196f417a245e4c9ebfc35c8dc360c6a4ef4d746fe94fe17784dede4'),
	(24, '\x78017593db8e82301086df656eb76e3ac341ed7378478c61b51a12680d0737c6f0ee3b031b5b74978b06ca976ffe32c303cebe6dca1e0c2aa84e60285570291b0b064ebeef404167fbbe72970ecc63de3245a292bd82c6dfeca1e1fd5cf3350a69d990e6a41179c935e51a370aae7579b72d83c503dcecbeb4ccded97ee31795775c2e235a23ae7318d513ebcab35d499d05f9956d4f65926730fea698d59d9573e83918172bb4a2bd2a9057e118d29fb415fb4cf28927f5442293c23fc92480915264aaa018a434909112952889d7a792b240464e3d91c2071203f9e65c1ee86f52eabee4c4cd3f4e3d913aaa1ec0454c01256c8819c0454a0197e7c903f9a64415d5c6a8411149ccbc7ecd9173b4b61b6aee3af7f4e8f981db2ecd51f05d39675b306ea86bc1ca6e1ab2a36faeb5ed794e479ed7be6cf9f6206303c4d3ba425a51b6d389491383f4a1b5d19a47aff7432b83eb1824b6f9c1c9af32fe00d243ef0b'),
	(25, '\x78017d92d16e83300c45ffc5af4b27c704d8f21d7b4355c5daac422a491568a7aae2df67430541abca4304e1e8f8c6f11d7e426ceb1eac56d01cc052aee058b70e2c1c42df8182cef57de38f1dd8fbb465ab4c655b056db8ba5dcbfb05f23308e9d860b0f8309a572c8d2e357bcfa7fae62283d51dfce43e46666f6cbff28f26782e9713315d1630a8198bb53f8476851565a93ff5770ec323c2e4ed9c1c02a7545ca942455b55695e856308df8b42d413c9b124bf905a692689d799cc3e1732718a4dc8c449cf9da870ac8e8bd3e44f9d3492ebeab490ff72ae4e9480494c91bd889990534c4c8f4ec9d193e2c2483bd3262d29574a01a5fb73378d794aea478f1225e917a4746a769219f83dbaee72e27be75bdd07fee0eb346285dfc67b17c78188aeeec601db87f67c723dcfe8c0b3dad7915f7732354048c546d386f22fccacc9aca637448bc893d7874b94a1f50c12570c17cf439e0d7f925aec9f'),
	(26, '\x78017d92db6ec2301044ff655f6baaddcdadf577f0162194828b22111b39810aa1fc7b771304a682e6c1cae564663d9e0b7c87d835035832d06ec1726960d7740e2c6cc3d08381de0d43eb773dd8cbfccad699c95606ba7072eb4ede9728d7a8a413851ccb8f9c64c52aa78a44f7b06fce2e0a585fc0cfdab1f1dbd089fa493eb4c18b5d5955f4495f058ce686eda2489e1fb0825944ab12c6eb08b36eef7413384f254e351a5e999a64554e207c6756e99994b1747e25c990902ceb8dccaa3b9968aa9a92a9667e27134d3438b963a2497732d1e4897c70ff77cec71d954f3567774c77c40999cca9be7f77f49c5435cd334989b317ee4a6afeb73ce9559e9a9226f0944ce6a46b9ea97b31ca5fd1f5c7bd9cbc9ceb26c8831c284dedfc69bd7771ea75744d3f556c13bac3de0dd2d251da3a34516ed7da1b60e47241bce0628999cd334bfc866811a57b433846adad1790c5311cbdd43c1b7f011f45ecfc'),
	(27, '\x78016d92db8e82301086df656eb79a76cab1cfb177c41856ab2181d61470630cefbe33609662e48270f8f2fd339d79c2c587ae1ec02801cd190ce602ae7567c1c0d90f3d08e8ed3034eeda83792e9f4ca5853e08e8fcdd1e3bfa9e49ba26262d199232cf3596455224b92c0a2de0d6d60f1b08ac9ee016f73510fb20fb9d7e34de515c8a982b956730897facaf2f76c7391bf2272dcfb5ce52985e552ceade721f72298cc22a25e441544877e6084af64ab17d21a9e3594da49c49e65fa4dc27c54a6e9c383b31229395dc381591524424962bb971729d4aa8d589f94a464e24863b8a9d517ae4e4ae998c9c3a222327e7be91a83fa62fa48ad3d56772394f19a7aba8a3a84e66de7ad7917343f2c96fd38b89e6156c3fb634799aebc9d30b8d9e4f48c06fe39c0d60dcd8b68cd5fdbc6827dfdd5a3bd0ae4eb4b3431de8f1c8ab032831db29dc61fa2db549b451f825a59192d66ff063e0e57504d24e073f3a5a7635fd01bef4f015'),
	(28, '\x78017592dd8e82301085df656eb76e3a2dbf7d8ebd23c674b51a12a1a64537c6f0ee3b031b2966e58240f972ce19e63ce0e84367073028a03d8051958093ed1c1838f8218280e886a1ed4f11cc633e328d167a2ba0f337b7ebe8bc90748d4c3a52c8eab2d4aaaeb22a2b6555690197b3bdbb4060f3807ed68ef6e8362c400637fad6fa9e1cbff3fa607591c3289ee42990ea7d85e54a95886501e35f8a593a3a9e43cec1c8ac4121b7a25174678e20f9a9354bcf244d3c2520524e24f34f52550bb9d25493a64ac86c21579a48a4140989f542ae3439270a4c347121134d9e85274a487c9793ddd764b96826ee9c90ddd39c8966e22ec9f72527bed3e49ccc3fff2716ffbaf3d4afeec98e929c3c0b4f94e6d423e90717af67da3ced75efe985569ff17f829fb6ef5d982a119c8d53c5f6bebb9cdd40451da9b0830df4b8e3de8092aad8a0daa8fc4b6a936983fa434a2325756ff0d7c0cded09a442077feda9e938fe02c509ee83'),
	(29, '\x78016d93dd8ec2201085df656e173703f447798ebd33c6a0c54d130b8656371bd377df99b269a9b11784d22fe79c19a64fb884d8d9018c14d03660d44ec0b7ed1c1868c2d08380de0d43ebbf7b30cf7464f65ae883802e3cdcb1a3f30ae9199974a4b055aa2eb6581435caaa2c9480dbd5feba48e0fe093e69f7f6e2362c40060ffad6064f8ea772d7585d95308a998cd637a15b61555dcb9d3c11f69f2249f78eebc0148cccf64ae041d02a0fcc11849f72cbd289a48aa704444a6204ad6a2155b59099264e9ab8d2d40bb9d26477569eddd50266926ccb313373592c6426c9a5bc92ef63a682d6a52f922bf3d4235c5262d6a38cc429e6aa473999c5e4eebc542edfc74cdd94d4d3b947f26dcc24c91166107723eda3ebef57ba76bad473a017baf782af087e5aef5d9ce6213adb4ff3750eddedea069ad291a675b091b6471e1a50a8aa8d541b557ea1368536527f201a441abc21dc238fad27509363b87bfe51c63f8bacee03'),
	(30, '\x78017d92db6ec2301044ff655f6baab59d0bf83bfa162164884191121be54255a1fc7b77494b9c02cd4394cbc9ecce64ae700c6d637b3052405582d128e0641b0706cad07720a0737d5ff95307e63a3d3285167a2ba00917b76be87986748c4c3a52582b95276b4c921c6596264ac0b9b65fae25b0b8829fb45bebcbd090fa855e54c1d3b82ccfe546ee5318c51debecd1ad78ce82dca79bd2ea8cc89f2d26e9ceb10fdafff681290a25702be82cb7cc1184ef9ac527900cff8292105148a1665025331949e24d126349f54a9387b3f27db85cbfd0540fd367305a939db09f684df97c4db6f2978c86479a93f54546f23f439ce9dd106e9eee3985246352e633b988730a3e0e29d27c2071e13d1b6993d675434dff9d7eeb21d00db58c1312f05979ef5a307ea86bc66c77abd92134e7daf5d4d4911adbdb962e775c1c50a8b295542b957ea036893652bf211a442a5f1f8696abeb09d4a416064f5557e33759e4efc0'),
	(31, '\x78016d92db8e82301040ffa5af5b37332da0f43bf6cd1853a51a12684d01371bc3bfef0c1829461ecaede4ccf5212e21b6b61706a5a82b6134ddafb675c2882af49d90a2737d5ffb6b27cc63fe64f65aea83146db8bb634bdf0ba06b64d2b1a1841d62becb0a3a1590efd6d83f1709dc3f849fddd1fa2ab464bfd38f3a780a576cb758e22917a37c619dbdb80dc75991a7bcacac2e887c6631ab3bc775c09c1805dba3c483a4531d982308be9562fb4c5266939a4878929890db855c3961722624160b993895645291f9153d2513274c24e7b090d947e74c22f10ba93f925c35474f6ac7722157d1b94bb0223f3b9979eb27e2e24c6ae70c397a9a67d2a524fa3ca3759712674232f35611ec46ea4374ddd0d0e469aee7402f347aae5b8adfda7b1785f143d33066bb69d1cea1bd35aea75d1d69677b1be9f1c8ab2314a862836aa3f21fd026d306f5178001a0f5ebc31079793d8119d9c2e069d971fc07b979f010'),
	(32, '\x78018592cd6ec2301084dfc5d79a6a6d2781f8397a43081962502462233b505528efdedd18d54e45d51cacfc7c9ad9c9ce839d7c18ccc8b4e0acef985692b3b3192cd3acf363649c453b8ebd3b47a61fe995de2aae769c0dfe6ef703be6f00af89484b0a2d6c84a8375583a704d4bd5ecc970d086e1fcc25ed684e7645026870c76fbd77e878a8dbcea8a66613ff2183719d1f1658b35e8b561c107b4e91a4a3a51c900643b3ade062c7f1943be21082775193742271b2790224e1498a4cca0c16927206e5425265b290141c66f34252647021492009e7290bb29004b4fd9507da979a290ff159f30f90cc09cf6093c9c23ce591982a93192cf2c033f8bf605acf22386c5e4ad20ae9171571603de11cc1c6db05978e2b3d7a7cc0ad5764cf3e7be76c98db10ac8973bb8e7eb85eec881d9db0aba30978bba7ca3009b25909b992f507285d292dd41b8006c0da8dfe16a8b40ec10a1dfdcd61c9c5f40db26eed80'),
	(33, '\x78017592d18e82301045ff655eb76ea62d14e977ec1b3186d5ae2191d694eac618fe7d67c048dd280f04cac9bd73997b839f10fb36819502ba3d58ad051cdade81857d480308185c4a9d3f0c606ff3916db4d01b017db8b86d4fe706e91a9974a45096b55eaf4ba38c3145ad51c0e9d85e5d24b0b9819fb50f91d82ba95fe843173cd9954a5552560646f1c062ebf7a17fc24c55c95a7e9730de47987507c721c88ca722a7460ab9118da23b7304e1a7d62c3d9314f79994422da4cac84c138911a49c91b27ea3c9a4ca496d1632d3e409ff91b27c49e24472ae4722b98059a019e46117300b949152e0648e0b8959a06c4c9c48e617cd37e62cc9233c405c2f6426399b3fe7799d5cddc7cc35eb91f4a31bce47da3b6d7517e88516aff92fc16fe7bd8b5321a26b87a960bbd09f8e2e514747ea6a6a233d6eb935a0509995542b557ea1b685b6b2f840b488d4bc14ce914beb092cc8319c3d955c8d7fcc8decb4'),
	(34, '\x78017d93d18e82301045ff655eb76e3a2d14e977f8468c61b56b48a43505dd18c3bfef8c6c6cd1647920504ece4c3b973b7c87d8b7235814d01dc0ea42c0b1ed1d583884710001831bc7ce1f07b0f779c9365ae8ad803e5cddaea77523e99a98746428cb5aafd7a551c698a2d652c0f9d4de5c24b0b9839fddb1f587d093fd4a1fbae0a99ca92aacf1ab84493cb16324e56d81954a55889581e9af85d93b38de0415e3aea8528302b7a25174678e20f9a915ab6792b6bb2451a844aa752233a7244690392713b85032a816202672a19444cabc4dcc8a674edeca8b53276506b28c9559975827f2ad380a99ed3c6bf3cdc967fa3c4dac923323d9c6679493e61f52e5d5b14c64d627332fb344335127d10d9713cd9da6ba0ff44283c747367f3aef5d7ca43aba7678046c1ffaf3c98d94d189b23ab6911e779c1a50529915aa952a3752db425b2c3ea4b45252f2c670891c5a4f20fd1b315c3c855c4dbfea68ecb7'),
	(35, '\x78018d53d18e823010fc977dbd6ada2d2ddaefb837630ca73d4322ad29c58b31fcfbedc21d42e2833c1068677666b7d3077cc7d454199c12509fc06923e05c351e1c9c626e4140eb73aec3b905f71897dc4e0bbd17d0c49b3f34b46e253d3d233d553066ab371b63d15a5b6cb51470bd54779f08b87b40186b9f1361ef54fd461b750c2467104ba54a0bbd9860a90aa7d82c60b62cd5567d19e8ff2c8c755bcf4d9018bb22a59d126a2fe88d7bc61148ae69375e7da066c0e5d479161a79d4fc3f4f0a493c49ec37780b3de621b1dfe02df4d8a77ccfe7420f07bd597fe665436a6888c731192bec13392bc94df3c82624ae6df9442e4cb3f862b87af31289434d9cb7a7d513b950e701b2dbc9a7c697c8f168b9f2845433f5594d3e0e3e9439b2e889957cdb5d2830148063a41f4a8c66a7f05387e0d390a4e4ab7648e63136d78bcf14ee9e429eab449f078e1ba044bb52b842f329b52bb453c587944e4a8a6c8e5de2b40702d2a54ab10b743b54ff0b5abb0193'),
	(36, '\x78018d535d6f823014fd2ff77575696f6991fe8ebd1963d8ec0c09b4a6141763f8efbb5736856526f240a03df77c94c3053e63eaea0c4e0968f6e0b41570a83b0f0ef631f720a0f73937e1d083bb4c4b6ea385de0ae8e2c9ef3a5ab792ae91919e188ca9f47a6d2c5a6b8b4a4b01c7b63efb44c0cd05c2c49deab08f1db19f68a38981e46c59aa4abd1b18c50d764844795ec00c62a9546961fcb130f1f69e439018bb22a58d126a2be88e5bc61148bed26e3cfa4061c0e53478169ae628fcef9c1492e6244d3f31b7d0e339a4e927e6167aec533ee773a18757bd59be02ff4da4ae89f83c6eceb4ba23679c9c9acfec0172e19ad332f38d13cb3be702c93e17df011ff964759cababf59d73e6934ff90f12cd03e4c4393b25ac46f29c7c3fb4d4186ac047a417aa0cd23710f0d584e013b830b42dc3eafedace8fd81d5b9fa9e023153dd7891e775c39408976a57085e64d6a5768a78a17299d9454db1c87c48d0f0434c41687407f881abf016d300346'),
	(37, '\x78019553cb6ec23010fc97bdd620bf1237fe8ede2284527051246223c7a14228ffdeddb80253b512cd210f676677663dbec247884397c00a06fd1eac320c0edde0c0c23ea411188c2ea5de1f46b0d7bc645bc5d486c110ce6e3be07acdf19a09e9b0826e9aca3446087c36afa662703a76171711d85ec1e7da8788d80b563fe38f3e786c5749892453c3cc6eb0d8f97d181e60b531a211ef15ccdf1272ddd191099e5561a75630b161adc43be110c4d7f8379c9c473360539c1c35ca3c344f6e328f238fd84ff08a7e9c118f3fc72bfa9142d229ffdd4f2e3a0b9eacfe7044c8a2835e6b7347161ef2cc44a945ff0a249b3f8624c51d59d8cb6311389cdb388b9205502ef37bd8afb2e4834a9a34e16f25a5ba372f9059262ffd083d232bba713a625e70ff77013f70e3155982cfde7b17972045d78d4b307761381d5dc26ccf98f1d4457cdd52da407259af845cc9ea8d2bab9515fa8573cb392636852952d83d02f10cc430793c1c62fe02a16a0166'),
	(38, '\x78019553db8e823014fc97f3ba95f40254fa1dbe116358ed1a12694d296e8ce1dff71c6a10376ee2f22008336766dae90dbe7ce89a084630680f60d49ac1b1e92c1838f8d80383dec6d8ba630fe6965e995a31b565d0f98bdd75f8bee4788d84b43821afaa42575a08bc576b5d30389f9aab0d08ac6fe0d2ecd0b883ef70fa053fb4dea15ca9b5a8c46701239b61c78023af4fb0424a9cad4b18ef16d2dcde52089e5ca1522d98d8b25ae22fe110c433fceacfd6611830310c9684120fc3539ac4e3c823f61bbc851e67c4e3eff1167ae4907cca7febc9c9e7cc539928fe4844c88582cab47e209f329097a7eceb0770613a851518f9be482a93e54b64da06b18c97ab97485a3a5ac03910cfe46b24e952a0599d6762e173118830bf4a508c6839d87e38615f70fff71effe0c68ba9d3dfad73364ca721d8a69f8ab9f7ddf96423767bc48ec726e0e38eda0692cb7225e44a161bae4cae8cc83f38379c6363a31f0295dd2110cf40f083c3c321c61fbeec0183'),
	(39, '\x78016590c16ec23010447fc5da6b0d383184c4971e38f5de1b42c8249b6029b12b7b03aaa2fc7b370555488d2ff1fa6976662668431c2c81c924b8068cae2474764030d0044a20212191f35d02333d46e6a8a53e4918c20dcf03cf0bc5dfbc90c80a4551ea7da9f6555e685d6c4b095fbdfdc6c8e07102ffd0be0462e91b4f5df0bc6b57aa4b55b615ccf28fc9f2fd5af1c94cf6cafab1efe7e7fa45937f23a6b1e70c13a43af085a74a2a7eb83bef3182510b63d3efaa3ada7465410edea2e3888bad84cf0efe610d92753d5b3c58ef03893ab0644d8282a02b0adba1276149dc93d96c5e2c1b7178901c50446cc784cd5a7c24e148c4d17baef41de6d3521bd948d89c170790abbc5865f92adf7d2a6db6da64bb37a58c52ec98c21897fe3c8305270aa3e7beb3f9079f438b35'),
	(40, '\x78015d524d6fa33014fc2fbe2ead6c834dc2cd874848392442481c56ab88806191c0ae0c69d546fcf78e71ba1fe5328c3defbd19db77d25937d50bc95844869664098d485f4f9a64e46afb7ed42422b35e96c1f433c9ee641e3eb09744641acc65d4a65f7e6ff4cdba1602c2186f9b9a0ab9bfb2b6db75948bbd4c5b2ad294274cc46837d9577d99209614dfeafb6b4c16621fef7642722965b28fe1e365acdfb583f0e79d98e0a977d0bea3c92b36066b30b1eb2465faaac91afd91b9dab476fa4f96f226a54d5793f557b010faceda87c730ef0a9388aad4f1804a559d36cc03cd5571c42aa0dca0f2eca80ae52970834379023ba932f7702c14e00c4d005f01e695e72039e75b79114614eaecf7cac0caa02c7355f9c560a684c6b3eae02d7af0150fc755a8c0a29ff4b05f850a004cf9e488cde8b364feb44278dcfc57f8ef61b7948f3c7f83fc93e09bbde06b33f2354b3c27dc1fb9d3f36dc451636a634170d65c44143b6f8331da6d97e0743d6f97dad8e965d40bdec58af7b1d40ebf177f5384532e9f187fe2a2a47196c419933f28cd2845e6c5de9c7f2806c21423edcde061b1f513a71cca70'),
	(41, '\x78019557db6edb3814fc17be2e4b883751f2dbdeb77b2dba6d77174110c836931ab5a540b21b1441febd738eac8806160895978c2e1ece9933bce851dc76fda1398a959662b7152b87ff77cd218a9518367db35eefa3906288c7e3aebd1bc4ea51f4a77d0410dd7d6cf168f3316e3edd3c74fd16378ffd294a71be105a9beda6297c59aff5f6b6ba2d8cafcbb02d7c08c6696ff1eb43f739de1cf0cbb2c0df138d14a1c2fbda56952f4d5996aeb68514f7fbe64becf1e2d5a368477d773ddefd0292cf78b0eb5a685a7bd768dbdc8a27f9fc5adfb4dbee70f15a34a65997b1164fd7a3849177886404062355546ab3398ebc343a188e3b2efdea2ac820c577e25a5e55847e24543f235d10fc495c5fa3202aae56da91a2710038fce200b5f452fc3dd2963cc0c4a5b50ae54c96a3d613d9af44561262b581d0b76305407fce624b65178a0dd249f13d710509b16f47547101936caf4258a61a2e82e2772203aca5f8eb0c7125decc7a9dd209738eb94112c56f4457313cf78fee62bc49b25345b54cb297f65cbe274b98d69325678454b04d9e2a7b978e649296e694608995dbe708fd3773c1e8842b271e9c566e9aa6dc32ab21f49a1cb2849278185527aee468d5a4f0676e1ed5cdac9a1a7ae1404858735497c4f57eec21d02fb30346957aee5b9642fd3c2f34ab45bd481ddb81493805222897cc8c1c91481ac66747010d378a6689464ea6bb08caa7790ced17fb6b49fc3f63af2e73e59559e8aa619558baa8f1249893eb1872e33c435e994a86974db4cb8cb73461785e3b4268e7e4b555be9eb972bcd6ecf50f241d55c0f6737c09fe3113578bd762d830ae908884a12c5fc80c0b2381d6a39a3160b0f89c61dc85d9908931d814de5c00a76504102250dd6490574532cfc193b1a73c87b1e6d6fd3bb359552db4bba63238c3583601d9780c00f881cb3004393eda114c82828cfbb9b939da113bbc868e4ee53b552d8c36967a16413b35104f184807440067da347678f6a2ab280e3d4a961fab6cd21814fe2245a0def3465711e2dcd684c6941404c7f553134ce45a952e9b39727953e519c77b2a37102640267680c905a32a33f727a704cc3829fa71ee4122d31a9ad2e7f9088bb82c9e4a4901ba523e192aa70204017bc79431c0316396ee2635b80b6b726a0031048f1b216b4fe266955998582c47d391859a961c58b03f255c59cad02170247ac03137e87f5d6b8601a7603e7e9a0bf1390372e43825bc2e258722a36cb250648cbc7079c492882620ed7316b1cee198dec7e1b4c7f11ca7e84d870b7c0938bcaa0b8d870fbbb68d3d9fddfbd80cfc2db0e90ef7fb78c4e7046c188e4d0f7843077c610a53bed2e695f1ef0abb7276a5c33745b12a0a3ae277a79ebe2f5abc88cdb4ef4e2dbe47f4d357417ab7e2'),
	(42, '\x78018556db72e23810fd17bfae98b27c03f3e6188105be105fc890542ac582c9a62ac09421b3359be2dfb76590d5225533bc60d94747ddadd347fa34b68766b73a19434a8cb78d31742c62bcae76b53134fe3d349b63bd6ad6ff18c438d6a7d3dbfef5680c3f8de3db7ff09dbaa485bcac0f1f7b20b0cccb182006a5d666bd325dcfff9b6eb683ad69b9bed7df986ebf6f39d4b5817077f859bfec00ec99f03b8b156a58df757d7b30703dcbf33cc7b781f3c7fbea57dd00f0e9d3d85f227b6d00fb0b487ec287b7c31e56b4562bdbac3ddf38930ed6acf69bc34e83d91bdbdd6efb007bbe8470e185342103584c44d5ae249207da308b0391fd69d500e0c9217d9857efe1d31325ceb358ec8a9ca459c20a84a50ea15687f66126462ff3a0cc720d6f126a76789bd8181f053ce6e904d1f78922a7360c107b94e5292b357232e8a829a15ae451351eebdc1ea1b6825b7ae83c0de36aa44fb088a7f09087c69f04e92828198a7d40dc0e6e114a71ec4906750903ad342ea11d1e72d5f0f3200f598cc84d140b8482b9a1e6319fe148804d15a67f1378ce17ac6423c44d4dd816290047dfa2229b47bc48101acae874e8dbaa14d5dd34e329dea481a62ebd88651e2c5851724d62265182f1e11949a0cc791cf30a8763836065ec9088b6476555ccf44c1db44742ca1afb2298542c65058e1e40aa3690ba56f98788972c0ce6a83a14c10737fc0f5196159106568d07dca0764845b807fde68273ed0fa71a069fc66b234cecc950e562019f8965e328636127ae1cdeb051359d26ecda5a2295f0e1ae18c1962f789e46c902dee441242b59f1402827a862becc9265729f459369096fe6239e956119cc46e36aca2a78933d2469c8d2a028d8fd2413cc4114e5e128aca02fd3453e8337559667417c17b0254f02269817c212a655311f4fe05fc82e4bd9f7ac2846e334be4f53c1bc608f7cb48c2ace219a44f84154a6e1f27b349ea5fcf1712c6625058fe659c1668f93709c570654aab5725197ab9f756635513ea42c46d987b206dcf5aaa1bb7ac2b25d23aa2e530da49a03e95e6d124c9765168f528c5866484157753c9f85de2fd60d1af88375d3d6f6a4fe4170ba1f7f716fcd8dc1805cdc5da86cf268683d58d2c359e863bcaa6d07b790fca9457abadd7f31f056f4921e62d3fdfe8b8343b25daff7494f0b1e6fa50cc7c7d1dce0d5764bb4f060edf4f170b25814728687dca4779b6da71c896eed40262b16d3cc47e94be27d94edcdf1a02428c1149966cf253d2d76a5530917be2a43f16fd17ff2704d639adc253d9c391d3df5486f802b897a42e21d74ba812b6baae9fa4682c192d5410b03ad8cb8b9ba09163a0e41c4da04d4811dfe3727d66f3dbce7881b0b642e3cdcfce651f1dcd4c78f77b8664153af0f3000c36a6300ff7adbefeba6bda135f5ead8def8d687dd8ff7fa0497c6f3f582566f5ec435ceb04ccbeb51ab67b9a5690f1d7b48fb7f99e6d034c15b4e878f46dc22c58dd58725e1ee0a07063dff0f1d282615'),
	(43, '\x780165904d6ec3201046ef32db9268c04dd2708eee2c2b42f5c445b27105385564f9eefdb0236fca0209e6cd9b9f99ee631c5c26ab15f996ec7ba5a8738390a576cc891425c9d9872e919db72f5b57aa6a140de3436e03fecf8cb314526080e8a7774f8988d433854df63d0d2ec0b62785a9ef17b5c7bb88e427800712fd1850ff64cc45ebcb999657b14d98a4b4cb9b0a256a56dca85ae32e1c2073d4d7a2de48f4538a16522b03d2e07e917c34d7628f92a61e56e47c8d78005eadf4eb4390b80e15c5a5b52fc47d5766c1eaeee2b1a432e7ded67fae95ec7c4f761db959b0a8ec6296f6560621c3e67cd0e6604e9f5c61ff567fbc315b665afe0089927e7d'),
	(44, '\x78016d92c16e83300c40ffc5d7a553e224d0e63b7a435585daac422a50258ca9aaf8f7d9648230954304c9e3d98efd82af3eb4f5004e0968aee08c1170ab5b0f0eaefd104140f4c3d074b708ee95b65ca5853e0968fbd19f5bda2f243d13939e0c768f58d843698c3ed8bdd2021ef7fae90381d50bbae41e9bd80c7d20fd48274ddf51bc51c12416e216c8f6dc0016b154aa2c60fa8b9e94d173fe322544412a29e449548a56e608929fd6b03a915429a7cea4128a48a4752175b9921b2793cc2fa4d52b9939d9c64e5c498d2bb971e2ecccc92c7ae694b353e64ecc2aca9c5c3547cf6ad76a8d9e3953ed6ae3ccf2dc909ce7a62255bc7572dc7ff7a9dee7997ac4752df7a93372133d75332371a29f828fdf776a3cb5f5d2d307f5530a43073f4dd7f9304f74f0759c67ebd2b78fbb1f683e279ad3a10ef47ae6b1019458ec14eed01ea576463b541f523a2961fa0567f0e417'),
	(45, '\x78017592d18e82301045ff655eb76eda6941ed77ec1b31866897900898b6cbc618fe7d67e8468b411e089493736fe9dce17bf05d1dc12a01ed19ac29043475e7c0c279880104041763db3701ec3d2dd94a0b7d10d00da33b76b45e4aba26261d19708bc614e55eabdd5ee19ebcd74b7d739ec0ea0e7d72379ed81bd947fad00e3dc515885ba5b6254ce2818d6d68e3e017dca860fa4f4fcae0b8bf4c8528a492020fa25274678e20f9690c5b13498db87a22e54cca2789ea492e9c4c4aa1d6c98553cdce8cd4e5aa5389949e916fd3d9c9fb7aec4865ce2c3d3991cc0f52e39bf4d43373e2ee0dc9ff1317e919b9486727e67f49eb5527377c2171bd27db5ed38b8976e75df8b9d0c9d3b99e067aa103356c85dfb6ef9d9f47c2bb3accd3751abaebc5451ad0890635d69e1e8f3c378012cb8dc20d165f525ba32daa0f29ad9430fd01e482e438'),
	(46, '\x78017592cb6ec3201045ff65b625d5007e347c47765614b9098d2cc52602eaaa8afcef9d31550c8b78816c7c74ef9dc703be9c1ffb08460a182e60aa46c0b51f2d18b8b8184040b0310ed3358079a42bd369a18f024637dbd348f70dd2b3306949a1c6b6adb0a975dd48ad3ef602eeb7fed77a02bb074c497b1ec2109d27f999fe0c6e22bf59c2229e84efa78b1b0ba0695bb9979f352cffee493258ce8f2910997428f0283a49277304e17bc5ca09a442393983524802159d4f50eb8d2c2499647e23db8dcc34598d35d546aaccbdd054ab66466af942930b2a722ab591992617cd64567a5e519633d52e8b9c2f24396651501e33334f7dc7bc4979ccc23c4d286ba7dc6fee19c96a82269a3549560b0dc1dbf07da3b9d358cf8e3e689e725dcb9f619aac5f17dadb3eacab7576e3fd6623ade7426b1a7b4faf27de1a50a89a9d543b551f509b4a1ba5de100d222c7f1f20e40b'),
	(47, '\x78017592dd6ec3200c46dfc5b7a39331f9e9788edd555595b5ac8ad4840a58a6a9cabbcf84a981aacb054ac8d1f90cf60d3ead1bba005a0ae84fa0ab56c0b91b0c6838d9e041803721f4e3d983bea52dbd5342ed050c76328781f71be4678ea461836a64bbadeb2d628b8dac48c0f5d2fd18c7e0ee066372bb6e3cd981ed13ffe8edc8714ddbca37f951c32ceed8d4fb3e5857709384f92f3d29bd89f5632a88437624702f7895fbc83184af54456b22f9a4b1f448e2424a5eefa4522b993923139d19491959382593b2487f7bea4ce95890b49285931627ad75e6e9459d293d2365f3d4192b7cb825f95f9d9144913bebd559a4c73aa920b72b999d28dd67714bea798f621f1f9c4c72bf9cf15f17ee3cf7f568f9831b2a97c1fceec7d1b865a49de9fc325d473b5c2f26f080ce3ca8a173fc7a88730384d46c246da87e47a52ba5895e103522ccbf6ecee476'),
	(48, '\x78017592db8ac2301086df656e372e93494fe639f6ae8814cd4aa16d24ad2e227df79d318bc6b5f6a2f4f0f1fd99c315be7de89b09ac56d0eec166958243d33bb0b0f7d3080a46374ded7018c15ee3275b1b65360a7a7f76db9ebf17c8d72ca4634381559e6746eb92b2359ab58263d75c5c60b0bec210dda763e79bbd0bec3ff3afd60f1c48a6da194d25ccea0e1e024b2f4f584e54b2bd80f9ef10d13c3a2903e3b938ab46a5378aefb4118e21fccc49d491e482a58248e28dd40f92ca07f9e2d46cbe3b69d9298caa759a4eeb374efa4f1abd484627a5e966395d1855539a6eaa374e497f22297b434a979e6ad789f3a59f5a61d2a5c49990c2487a42eae5ce0b2364daf9998710dc78ea78f03cd69de7179ea791e2e1a71d065e30d988e09af1b6613bdf1f3b37f19acebcae5313f8712b6b038454ac34ad28ff42633363893e102d22ccbf2d14e582'),
	(49, '\x78017592dd8e82301046df656eb76eda2950e873ec9d318668d790003505dd18c3bbef8c35b6ec0f1704cae1cc37eddce1d387a19dc12a01dd116cd10838b583030b473f4f206072f3dc8da709ec3d2ed9ad167a2760f057b71f68bd92742d4c3a3298a6ae8d51556daa46d7250a38f7edcd0502b77718a3fb1488bd91fd4a1f3a3f52b912d128652a58c40bbb9c7bdf1e5d5881a8eb83566860798688e6c9711b32e6a25a5b25e44ed05ded982348beeb92e591a486b90326a5c00789892c3091995392ed871355223327d7653273a24ee42f276778e554d53f2477c4191299e5ccaacb67ef329179f58c8cbb84c42767f367757c7484ab9c4522574edecf35592732eb3dee129b53f5cc99919c909d39a916fa2bb8e9d2d3c9d3b91e3cbdd0816a4e0a5fdd38d2e8f04804d74e8f213bf8e1dcbb99e674a1799ddb408f7b9e1b4089d546e106cb0fa96da12dea3729ad94b07c034166e5c8'),
	(50, '\x78017d924b6e83301040ef32db3a68c60e3f9fa33b144534b81112600424551571f7ce84046815ca0219f3f4e67b834fdfd5f90096149405d810159cf3da8185c20f3d28e8dd3094cdb9077b9bae6c66943928a8fdd51d6bbe8f909f5148c7068a28214af6699c46918953056d957fbb8ec1ec06cde4beb495cf0bd7b1ffcabf4adf70406d9293211dc3a866b0cb9bc2d7bfb0288e29a58f10c6471293b9775206a72f7971ac0c151e5446fc168e210c522dea89e48217929844a59fa40e285dc895532b21f5426260c2855c398999bfe47e21574e7a38e9191d03fdda395584cc3f2ad24112ffe3941ce6dacd4b5064d2a45989016d35490ada52ae2ad7f7be4ba7e6d8b495e534a135b9d52321c53c3b3119f9dcb9fe52f1dc79aa27cf1f3c782325c157d934bc5fb2109dcbfbfb829d7cdd566ee02d1d795b87bce3e351b60634ea68477aa7c37734766fac366f881611c61f2f09e5a1'),
	(51, '\x78017593dd6e83300c85dfc5b74b27c7e1a7e4397687aa0ab55955094815a05355f1eeb39b899f8a7111027c3ac78e0f4ff8f6a1a97ab05ac1f50c36e5fba56a1c5838fbbe03059debfb6b7be9c03ee32b5b1a650e0a1a7f77c786df67c8d728a46385a4c874ba2f32cc8bc4645828b8d5d5c30506cb27b451fb12987db0fa9d3f5c7dcb762951ae759ec1a8266cb8d5be3abbb002c9ec4f46530ee35f1151b973d206c6bad8ab44a50faad4bc0ac7107e9a4cc423c98d4a07426a454c12af3399cce44253d4845c6a9a995c69e2bb7b4e33b9d02425e44ab3f8afce48e25c272dea5cb8e34b53f33a75a4f34df748ca594da4d9ae33f62e673591a467cd85bbf4f2769e546c92f83af995a6de768fd3147e72d7e9c8fbe0baa1e6c9f35c4f9e1f78a03249053fd7b6e5e8d876a86bc1aaee95b3936f6eb5eb39aa2347b6af026f8f121d20a46ca76947e9171a9b184be603d12272fc7a3f04c96e2bbf0a0f2ff8a1e5b0ebf117fa9defad'),
	(52, '\x78017593db8a83301040ff655e375d9289979aefd8372945da6c11342951bb94e2bfef4cb3682c5d1f428c8733978c0ff8f6a16f46304a407b0693a3804bd35b3070f6e30002063b8eadbb0c601ef1c8d45ae88380dedfecb1a7f342d2333369c9905585caf75521cb2ad385ac045cbbe66e0381f5035c744fd7ce37671bc87fa34fad771410f5fea41596308b05bc0492de37588e582a551630ff2511cd83e53264cc8b62d552a883a815adcc11243f31637524a960ae8049259048a47521f50a264a96319828d57f4af91a5c556f9d2898dc3a8b95dca41949b9a6993a13523e9d8ad6a52095afcea4a24872ab1612f12d196be7562d64ea4ca2732d2fed54e5ea4c48f96cfcd699f47393273b994fa3d33ed861eae8e2e95a4f9e5ee83ef92205fcb4ced1801937751d63cdf01cb293efaf9d1d6952679ad8b109b43df2e4004a2c760a77987f496d326d507f4869a4a4e91bfd1478741dff299456f093a35957f32f3bd6ef72'),
	(53, '\x78018593dd8a83301085df656e375d32136d6d9ea377528ab4d922a82931ba2cc577df195daa1661bd108d1fe7cccff1095f3ed445048b0aca1bd8d428b817b5030b371f5b50d0ba18cbe6de827d4e473637ca9c15d4be77979acff79aaf4148c70a49b64734597ad0a80d6547058faaf87181c1fc09cda4dd3d2a5fdc5c60fd9e3f95be614332d9d5201d60502fb02fdb32fa35d7230c7ffe9368eba4033d95c436b956faacf88e67e118d29f2611d589e45ea5f89944e65f644633b9d2c4519366d21c6672a52924aedccd4c2e34c5f78dc46c93a491a4a526cee0ca9c46c94599693a932bf3a9cc0589c74d526c554e6a496e8f736a488afd6f9c321ed15cac88b65b47f67d734f7060fde0daaee2c5f35aaf9e5f789f898c09becba6e16c4922822bda315c575f3f2a1739a103273516811f2f121b204dfb1dd28ed29336363196cc87d6566b0e67f45d90c836f287889cef1ace380dbfe477ed7c'),
	(54, '\x78017593d16e83300c45ffc5af4ba7d80146f98ebda1aa426d562101a942609a2afe7d364c4d98541e1084a3633bb93ce0cbf9be0950a182f60a559e29b835bd850aae2e8ca060b421b4c36d84eab12d55b551e6a4a077b33df7bc5e68be16212d1bb2b2403465fea1511b2a8f0aee5df3633d83f50386cd3db7631b9c67fdcc5f5a3770bd1961514f62ba77aeb9da3d42a6bc18a40f58feea6fd2d1ca047a6b89cbd45ae993aa91efc231a4dfcba3c837926795e6851446d594926422b973e2eac4e8a42c9289532b21b5a2486211c99d93566742521ec9c489ab1377ce57e4367bd227527426d53727b1f9b94b2f2712a7ccf52431d9a5a44fd949d9cf842c63f1049451044c46c708265d8aeb1f48c785fbf0769c3a3e773ed58be3173e4e5c83f9dd0e03074722ed6d33aee1bab8feded9c0015d38a8a1f1fc7896d400692a0e4807ca3fb5a932539179d3bad29ac319dce425b183fc20dc9377d3c011a7e51717d4ed45'),
	(55, '\x780175935b8b83301085ff4b5e379599c46b7ec7be4929d2668b504d49529752fcef3ba3c50b747d085e3ece9c931c5fe2c7f9ae89c2a014ed45982c93e2da7456187171310829828db1edaf4198d7fccad45aeaa3149d1beca9a3f739d03532694901cb2a2faa0a51951a1490defdd63cad27b07e897ed61edad046e7497ea02fadeb69de8062940b71f5a4f6dc0199520562918bf13d7d960c96fdc36c8886d420e1286ba495398230d1c8d2334949d93a932815918ad685acb295dc69e2a4890b992658ace8461424a3b08a6649a9567227cae3d9c4325ea52bb9d1c4497347eaf223a92672130992f47324de200ebf6c93fa2fd13c9d95df3e21293689363e598d3537a4ce579fbbec4cf25e2dd9f173a2d9277b58a6a77aa47b6fc3e346474f077b76f440270a32a50fbf6ddf5b3f75dadb264ced3abbee7eb3911a3a525363e3e9f6c4c5110a547e407550d93768936aa3f4178001a0f245f7f05cd99eff1072efdda3a78eebf10fc3c1ecfa'),
	(56, '\x78016d93d96e83301045ff655eeb54e331abbfa36f5114a1c48d90028e8c431545fc7b67a00aa62d0f16cbd1bd77169ef0e943d744b05a417b069b170a2e4de7c0c2d9c701140c2ec6b6bf0c609fcb2bbb37ca1c14747e74c78edf17c8d724a463055dd54559d75a536590305770bb360f1718dc3fa15fb42f81d907ab8ffca1f53ddbe544a5d66501937a61633bb4d1870d376a987edc17c9c1497e5c02b1c99e141e149ffa201c43f89e91a82e24572ad185c499d47cae64b19289262a624dcde78b346625379a7a2653f76c25134df1959c893be52b99686aaee5574554ade41f4de15f39a9fc975c6ac794d4897ba2299d14f7a476ac57cd4d4ee9d2864cbb94682e156dfa99d69e909250f1a412f7ac9ab8bae086fb9527cf733d797ee08166d251f86afbde857925826b8679bb4ebebb5d5de4059d78516313f8f6287b038454ec34ed28ff40633363c9bc215a44debae8ef4136b6971f8433057fef79c5cdf40dac03ecae'),
	(58, '\x78017d93df6e82301487dfe5dcae929e560af43976478c61da1912694d41176378f79d23d3c2e2e68551fcf29d7f3f6ff01962d70c605140bb079b97020e4de7c0c23e0c3d08e8dd30b4fed083bd4d8f6cad85de08e8c2c56d3b7a6e24bd46261d1bf24a97656e9431665d6929e0746cae2e1258dfc04feed8f87de8c87ea11fdae0a99c290aacf02387513cb14324e57581e54a15888581f1a785c9db3b1e828a715754a946811b512b7a678e209969c5ea89a47197240af52031abca44ce9c921841e627494e4ce4c2c9a44aa4ce4a93c885531229539f3a33eb44ce9c3ccbc2f9e7446c63e7ac4ffcaf3a0af9989daaeb97d527276f35edf335c936ded28c547f6d9e4995aacb0c67fb9c6d8999dfd7c4913a89ae3f1fe9f274d75da02f747abca7f3abf5dec57baea36bfa7bc476a13b1ddd40291d29ad4313e9e39673034a2ab342b552f9bbd476adadcadfa4b45252f686708e1c5bcfff12ba470c674f39c7f11ba375ed64'),
	(59, '\x78018593516b83301485ffcb7d5d3a6e128d35bf636f528a6bb322d4a444db518aff7df76a59e228cc07d1f871ceb9c9f1015f21f6ed08560ae88e60cb5ac0a9ed1d583886710001831bc7ce9f06b08f65c9365ae89d803edcdcbea77583744d4c3a56286bbddd964619638a5aa380cbb9bdbb4860f300bf689f22b17752bfd1872e78b22b95aaa4ac0c4ce2178bad3f867e8599aa92b5fc2c617a46587407c7439019a722a7460ab9138da23b7304e1bb322cbd9034ee9a944225525689cc34911841ca39b94de44a9349b5227522334d4ef8972c5e9238933cd7ef44522632735f484e9b48f592940267774c2466136539712699ff4f7321394322937926b998af07aa5f92ea1933972c26928f6eb89ee9e0e9580f815ee8e4356f137c77debb383722ba76981b7608fde5ec462ae944651ddb488f7bae0d28546623d546951fa86da1ad2adf102d22556f0cd7c8adf5fc93d026c770f5547339fd008fa1ed13'),
	(62, '\x78017593d16ac3300c45ff45af738b6ca769e3efd85b292524de08347671d28e51f2ef93e292a863eb4348cde15c5dac3ce023a6be1ec169055d0bae340a3eebde8383368e032818fc3876e17300f7c847ee68953d29e8e3dd9f7b3a2f917e13939e0c45652bbbb3d6ea7d55ecf0a0e07aa9bf7d22f0f88090dd894805773aed62a02c630f8dd5660f935a993ab4b17fc14a6c6adf563b989ef9593a786e8079248a391aa54f8a9ee6c41c41b82d34ab33495d7978263531bf48bb8242890a09d4f45c94a65cc917650ed7822c565238f53c268fb0380fc2294833a773ad8534624e918e4fa7244575e1cc24aee9762b40a1e4d25c5d2af77f16621993a2901c53846727d75a0bfda3e4709e75017535d17bf2c3ed42d74e97da44fa43b759f0a0f0d585e0d3bc0fc9d7c3bc5f4decaf173fd2d64db4a7639de8f5cc4b03064db9d16663aa77a39db6cee21ba243a4c51be32df1c206fe3ee8c348f11668c3f5f403cbbeec1d'),
	(63, '\x78017d93d16e83300c45ffc5af4b273b29ace43bf656551582ac422a4915d24e53c5bfcf86aa81a91a0f1184c3bdb673b9c357887d9dc09282ae055b1a05a7ba7760a10d690005834ba9f3a701ec7ddeb27ba3cc41411f6eeed8f37e897c8d423a56d856a6328531863eaa6d813b059773fde32283fb3bf8593bd6be0d3dabdff845173cdb95d8d4aead0a1855c65870c968b36b0ce90f181ffeb3e8e0a4039c4b629bbd567450bcea83700ce1bb2e447726b957295e4862e62fa933b9d044854c12af5933832bc9d99c326832b850a4a94aa9202bbef6d693b774f524a9ca9a0b737c682ec8d7923835be32a7dd3f92c23fcdf5a2a195b98c484a7892cb3257ad0b296d65f2b5bb0c5cc6bed6e4afa21bae673e763ed426f0039f264db9fceebc77714a7474f53085ab09fde5ec12c769e49ca63af2ed5142031a75b921bdd1d5a7264bc61a7c43b4881cbc14ae5102ebe5ffd06c19ae9e134ee32f03d9ec22'),
	(64, '\x78017593dd6ac3300c46df45b7738b2de7d7cfb1bb504a48bc1268e2e2a41da3e4dd27c5a376c6968b929ac3d1275979c287f363bb805102861e4c9109b8b4a30503bd5b661030db6519a6cb0ce6198e4ca3853e0918ddc39e473a2f243d2b93960d159675514999e9bcac742ee0766dbfac27b079c214dc9e48010f3a1ddc44b550579d5658c22a22d34ebd1b775821bbd6f6750eeb4ffd209d2d772043242ad328214fa241fa658e207944cdea4052af1c9e49291491526042aa4826ce402ae2a3338b64e2c4cd893b6704132507e498a932828951918bc124a5aa239928399fa0fe1312319289536ec57952af7efe71f2747e3bff9e51a8be6ba8ac62f55d4e6e3d99a63ae6c59f64c8c9d37fe544b5d2bbb7f3fd4af74eb7da39fa43d799714ff0394c93f5db4278dbcedb82756ebc5ded426bb7d2a22eada7d7336f0da0c4e2a0f080f53b2aa3b4d1f24d4a23256ddee2ee9e3776e20f04a9a4bb4fb4e26afd06af63ec55'),
	(65, '\x78016d93db6ec2300c86df25b70b95e3400f798edd5508556d86906882d2c234a1befbec6622612a17550f9f3eff76cc537cf93076b3304a8acb204c7990e2dc8d561831f87912524c769e2fee3c09f38caf4caba53e4a31fa873d8df4be04fa2d4c5a36d45835650db0d787aad6e4bb5dbb1f1b086c9fc24577e8dce047b23fe8c3c53b2a5742dfd9a1398845268c843983baeeb5c24a2c7ff5a374b2dc01c44854a655128eb245ba32471014d8b03792d42b876712a422122466a44e64e68ca4223e39ab44664e5c9df8e6dc2732737242cef97262812a919953918dc9574e2ceaed9c9c50d2045ea42a00379ddcf53f72bf4d4667965315586e3ae3e4dfa794e5cc3a82b577e6d33cb3ead99422c9f34f64b3d07db0d3fd4a274fe7da7b7aa00355eb6a7e5f9cb3615dea60bb69ddafde8fb7ab9d69a3165ad5b90b747be2bd110858ee14eeb0f9446594361a3e000c00eddeecef8177d6f15f04a9a4bf3b5a72b5fc027de1ecc7'),
	(66, '\x78017593dd8e82301046df656eb736d316eac273ec9d3106a51a12690d3f6e368677df198a6c4d562e1a684ececcd70e0f3887aead06289580a686d25a0197aa7550421d861e04f46e181a7fe9a17cc4ad726784d90b68c3dd1d5adab748cfc4a423435698c2e4c618b52db21c3f05dcaed58feb08dc3dc047f7f13a3a72df69bb099e8ab96dbdb5e723c22456a8ab7c1dda17cce2a9727591c3b43410adbde308187ba23a3b2dd45ed0aaf7cc1184d2e4ac8e2485e5ee9954c4bc905ada844c9c28904845ebe234529937ce585d3d4994dafe918953cd7d720f8b53c94499807a2eceb11650cb3c219340b828575249ba9c67f2448973f2a436ca3c499e283933275f95749a49f1c419496e76cd633fdf54e733e21e163297f8bf339e3bc75a9d5931d17be7faf14af74ed94e813ee83a33ee14be1bef5d370f44e7aa7e1eb053686f5737d0844e34a943d5d1eb81a706346abb517aa38b2fad4a654a831f8825224dde10c68e47d6f31f62a864183dcdb89a7e01b60eed75'),
	(67, '\x78016d93d18a83301045ff655e3795496275cd77ec5b29c5d6b4086a4ad42e4bf1df77c6148da00f21c6c39d3b99eb1beeceb7e500460aa82b30592ee051b6160c546ee841406f87a1ee1e3d98773832272df45940eb5ef6d2d27986f44c4c5a52480b5de8a3d65ae6457ac46f01cfa6fcb39ec0d31bbaa0edcbae722da9bfe843ed3a2a97e1adb4557184492cd8b519ed06b2799567f72bc2f43110547bcb2d60f044754e4ac8b3a0559d9923081395b17020a95976cfa424664366894a5732d24481444a5a57cdef95dc6886ea7225f3888c34e5ec933dac9a7ad58c483557e7be1652162b1955c78fe642ea444764a48973efdbea6a5793bbe6de174d99a4fbb7144876bbf854fb1d059fec6121e5fe2d859b673e2669ef6d3f3634799aebcdd10b0d3465a7f05b779df57324bc2dfb396037d73e1b3b504627caea507ada5e3837a0506507a90eaaf851d2486d347e211a44cadee046cfa1edf81fd154d28d1da55c4eff67d4eddd'),
	(68, '\x78016d93d18e82301045ff655eb792698b05fb1dfb468c41a98604a829e06663f8f79d01574a220f04cac9993bedf084ab0f6d39809502ea0aacc905dccad68185ca0f3d08e8dd30d4ddad07fb5c966ca1853e0a68fdc39d5a5a3748d7c4a49b0d2a3b981c31d5fb2cd77b01f7a6fc7581c0e209dde23e37a323f783966bdf5131975599b99e1126f18642d955bedd60062fa5ab0e7b985e01166befb8055c32519d420a3c8a42d19d39826492a7ac5e486a96d3338942128942fd9398e8158c940b28097f293151111929d5ac54b1328dc8c8c9013966e4cc0e6bf5c829c9c66414338d1a8a9c9c50d006bc4995988f4a9c8bf34ead0dc995dc283966d4ba4ccc67e7527cd3908a9c5143bce39b9898c87cadbe21b93a6fff3ba7cc267a0eae1f1b3a773ad58ba7173a4e14297df8a9bbce8579a6832bfb79c02ebebd376ea0099d68528732d0e389a706142ab3936aa70edf4a5aa9adc62f448b489337f831f0c876fc87682ae9c78e665c4e7fcfa6ed78'),
	(69, '\x78017d93d18a83301045ff25af9bca24316af31dfb26a5d89a2e8226256a97a5f8ef3ba3c5286cd78762f570e6ce647cb29b0f5d353023386b6a66b223675f55679961b51f7ac6596f87a1715f3d33cfe59129155727ce3affb0e70e9f6780d744a4254321f3635600a44ae785d29cdddbeac70604cb27738b3b54aef61dda1ff8a2f10ecb6570ad6c7dd46ce22b766947bb836c5ee7d9ed026c7a0558acbda51660c984754ac1e1c44b89bfc4210489d4245e486c96d213095c20095c4652e591dc381752201f9d11dc28e5ac94512913ad22b95152408ab955a691dc3805da885c63aaa49091dc382920c701ac24b6feb713e6ea34aa57432ad1d91b27e5dcb75e44729793aa6f3a4a13f56ef0d4d12ee77f3169faebdcb59ef03ed87e6cf1dcf154af1effe071024ff1c577e39c0df34e075bf5f37a5d7d776fed801b3ae1a60e55c0db336d0d9320b383900779fc94c20865147c001800dcbcc18f8156d6d117a2b0a41f1deeb8987e01cbbced81'),
	(70, '\x78017d93d18e82301045ff655eb792e954a1f21dfb668c41ad8644a829e06663f8f79d01566a362c0f0d3427f7ce6d2f4fb8f850152de45a4179863c4305d7a27290c3d9b70d28685cdb96f5b581fc396ee53ba3cc5e41e51fee50f17e8afcf4423a56486d86d6ae71839628c5ad82fbadf87681c1dd13ea513b30a9e0c1bba5afd98b8c3d194d19f4eac51c6f9d7b835c76ced2cb11a19fdc47c9c6c9fc3cb70cc4263b547aaf78a5bd700c69931812e511e5a8bfa856c828f13aa19898742623d191d42c3d915962b6331969e2a029fc44524291fb9b260deef3a089dd2c684aa4c81d9734477739825722d2b366e42ea9257b44eaa54432a79e0f1493988c3465c27f34ff90ef9a7661ce51733e25b6b73dc70baee96e7cf77cb127cf1f7cf96b09055f655dbb309422b8a2192a76f2d5fde65a2e5ecf556d8bc0af07690e1052bad2b4a2ed27692e4b6ef0033147e4f6b5be0bd2d95a7e91355bfaaee692ebfe075597ec5d'),
	(71, '\x78017593d18e82301045ff655eb792e91401fb1dfb668c41ad1b12a1a6809b8de1df77060c94447928504eee9d995e9e70f5a12e3bb05a4175019bf3fda7ac1d58b8f8ae0505adebbaaaf969c13ea72dbb37ca1c14d4fee18e35ef67c8d720a46385acc8b12852dc624194e14ec1fd56feb9c0e0fe09cda47dbaf58eb51fbc5df986cd5c7ec9b3eb0961503314582e66c81467a32987e1e53e49b64eeac7a92036d9a3d207c52b1d846308933415dd89e40ea57421b5422689d799ccf442469a13a9597921b70b1969e2a829fc8bdc26942fe44a9346f7a84e7a5fe7d4d1ca9de883a6f4aee3de237055a698afc14fe6322429616edd98c53cd2a471f0149b7f18a78c5c063f6bea24dbbdd594a6572426dc3a57125cdbdff8e0f958cf9e5ff83c51a5fce1b76a1a17c6440757b663bccebebedf5cc7811a38a75d19f8f128b10142ca369a36b4fb266db5b106bf102d2247aff37d90c036f27fa46ce9fb8613ae877ffccdebbc');
INSERT INTO public.seats VALUES
	('greedy', 44, 1, '52271176', 1, 1),
	('greedy', 45, 0, '52271176', 1, 1),
	('greedy', 48, 1, '52271176', 1, 1),
	('greedy', 49, 0, '52271176', 1, 1),
	('greedy', 51, 0, '52271176', 1, NULL),
	('greedy', 52, 1, '52271176', 1, NULL),
	('greedy', 55, 1, '52271176', 1, NULL),
	('greedy', 56, 0, '52271176', 1, NULL),
	('random', 46, 1, '677191b5', 1, 1),
	('random', 47, 0, '677191b5', 1, 1),
	('random', 50, 1, '677191b5', 1, 1),
	('uploader', 48, 0, '238c3127', 1, 1),
	('uploader', 49, 1, '238c3127', 1, 1),
	('uploader', 50, 0, '238c3127', 1, 1),
	('uploader', 51, 1, '238c3127', 1, NULL),
	('uploader', 52, 0, '238c3127', 1, NULL),
	('uploader', 53, 0, '238c3127', 1, NULL),
	('uploader', 54, 1, '238c3127', 1, NULL),
	('visitor', 44, 0, 'v1', 1, 1),
	('visitor', 45, 1, 'v1', 1, 1),
	('visitor', 46, 0, 'v1', 1, 1),
	('visitor', 47, 1, 'v1', 1, 1),
	('visitor', 53, 1, 'v1', 1, NULL),
	('visitor', 54, 0, 'v1', 1, NULL),
	('visitor', 55, 0, 'v1', 1, NULL),
	('visitor', 56, 1, 'v1', 1, NULL);
INSERT INTO public.stages VALUES
	(1, 0, 1, '{"pairings":[{"first":"corrects_itself","second":"broken","games":2,"round":1},{"first":"greedy","second":"ann","games":2,"round":1},{"first":"greedy","second":"Zoë B","games":2,"round":2},{"first":"ann","second":"broken","games":2,"round":2},{"first":"ann","second":"corrects_itself","games":2,"round":3},{"first":"broken","second":"Zoë B","games":2,"round":3},{"first":"broken","second":"greedy","games":2,"round":4},{"first":"Zoë B","second":"corrects_itself","games":2,"round":4},{"first":"Zoë B","second":"ann","games":2,"round":5},{"first":"corrects_itself","second":"greedy","games":2,"round":5}],"byes":[]}'),
	(2, 0, 21, '{"pairings":[{"first":"random","second":"safe-move","games":2,"round":1}],"byes":["greedy"]}'),
	(2, 1, 23, '{"pairings":[{"first":"safe-move","second":"greedy","games":2,"round":2}],"byes":["random"]}'),
	(2, 2, 25, '{"pairings":[{"first":"greedy","second":"random","games":2,"round":3}],"byes":["safe-move"]}'),
	(3, 0, 27, '{"pairings":[{"first":"greedy","second":"safe-move","games":2,"round":1}],"byes":["random"]}'),
	(3, 1, 29, '{"pairings":[{"first":"safe-move","second":"random","games":2,"round":2}],"byes":[]}'),
	(4, 0, 31, '{"pairings":[{"first":"random","second":"safe-move","games":2,"round":1},{"first":"greedy","second":"random","games":2,"round":2}],"byes":[]}'),
	(5, 0, 35, '{"pairings":[{"first":"greedy","second":"random","games":4,"round":1}],"byes":[]}'),
	(6, 0, 39, '{"pairings":[{"first":"bot","second":"127.0.0.1:1","games":1,"round":1}],"byes":[]}'),
	(7, 0, 40, '{"pairings":[{"first":"greedy","second":"random","games":1,"round":1}],"byes":[]}'),
	(8, 0, 41, '{"pairings":[{"first":"greedy","second":"random","games":1,"round":1}],"byes":[]}'),
	(9, 0, 42, '{"pairings":[{"first":"greedy","second":"random","games":1,"round":1}],"byes":[]}'),
	(10, 0, 51, '{"pairings":[{"first":"greedy","second":"uploader","games":2,"round":1},{"first":"uploader","second":"visitor","games":2,"round":2},{"first":"visitor","second":"greedy","games":2,"round":3}],"byes":[]}'),
	(11, 0, 58, '{"pairings":[{"first":"random","second":"greedy","games":4,"round":1}],"byes":[]}'),
	(12, 0, 62, '{"pairings":[{"first":"red","second":"random","games":4,"round":1}],"byes":[]}'),
	(13, 0, 66, '{"pairings":[{"first":"blue","second":"random","games":4,"round":1}],"byes":[]}'),
	(14, 0, 70, '{"pairings":[{"first":"red","second":"blue","games":2,"round":1}],"byes":[]}');
INSERT INTO public.standings VALUES
	(1, 'greedy', '52271176', 3, 0, 1, 0, 4, 49, NULL, NULL, NULL, NULL),
	(1, 'random', '677191b5', 1, 0, 2, 0, 3, 50, NULL, NULL, NULL, NULL),
	(1, 'uploader', '238c3127', 2, 0, 1, 0, 3, 50, 1003.8, 1003.8, 575.9, 1431.7),
	(1, 'visitor', 'v1', 1, 0, 3, 0, 4, 47, 542.4, 542.4, 135.8, 948.9);
INSERT INTO public.teams VALUES
	('visitor', '56cf01f1b86fe17321246a4329d42cb13bc72594554127f9bec88a84a7481dc0', '2026-12-25T03:43:21+00:00', false, NULL),
	('uploader', '9b8c21f9365757f7d4e46c6e18b08885774688f6e4498ca11367d7bf8d5037ea', '2026-12-25T03:43:22+00:00', false, NULL),
	('banned', '1379878a8b131782149b03bfdeee614a8230ed455dbbf145b9feaecdeea6a3b3', '2026-12-25T03:43:23+00:00', true, NULL);
INSERT INTO public.tournaments VALUES
	(1, '2026-12-25T03:43:10+00:00', '{"kind":"tournament","game":"dots","settings":{"dots":[3,3],"move_ms":60000,"grace_ms":20},"rules":{"format":"round-robin","games":2,"rounds":null,"seed":1},"opening":2,"start_ms":30000,"bots":[{"name":"ann","kind":"folder","target":"/tmp/class/in/ann/bot.py","folder":"/tmp/class/in/ann","version":"a5cd89f4","fault":null,"sandbox":{"memory_bytes":1073741824},"foreign":[],"is_proven":false},{"name":"broken","kind":"file","target":"/tmp/class/in/broken.py","folder":"/tmp/class/in","version":"b7f56afc","fault":null,"sandbox":{"memory_bytes":1073741824},"foreign":[],"is_proven":false},{"name":"corrects_itself","kind":"file","target":"/tmp/class/in/corrects_itself.py","folder":"/tmp/class/in","version":"51717a07","fault":null,"sandbox":{"memory_bytes":1073741824},"foreign":[],"is_proven":false},{"name":"Zoë B","kind":"file","target":"/tmp/class/in/Zoë B.py","folder":"/tmp/class/in","version":"0299b71b","fault":null,"sandbox":{"memory_bytes":1073741824},"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[{"path":"in/notes.txt","reason":"it is not a .py file"}],"log":null}', true, NULL, NULL, NULL, false),
	(2, '2026-12-25T03:43:11+00:00', '{"kind":"tournament","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"swiss","games":2,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"677191b5","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"safe-move","kind":"house","target":"bots.safe_move","folder":null,"version":"b59da365","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(3, '2026-12-25T03:43:12+00:00', '{"kind":"tournament","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"knockout","games":2,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"677191b5","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"safe-move","kind":"house","target":"bots.safe_move","folder":null,"version":"b59da365","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(4, '2026-12-25T03:43:13+00:00', '{"kind":"tournament","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"gauntlet","games":2,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"677191b5","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"safe-move","kind":"house","target":"bots.safe_move","folder":null,"version":"b59da365","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(5, '2026-12-25T03:43:14+00:00', '{"kind":"comparison","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"round-robin","games":4,"rounds":null,"seed":1},"opening":4,"start_ms":30000,"bots":[{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"677191b5","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(6, '2026-12-25T03:43:15+00:00', '{"kind":"match","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"round-robin","games":1,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"bot","kind":"exec","target":"node bot.js","folder":"/tmp/class","version":"580b98f9","fault":null,"sandbox":null,"foreign":["/tmp/class/bot.js"],"is_proven":false},{"name":"127.0.0.1:1","kind":"leuven","target":"ws://127.0.0.1:1","folder":null,"version":null,"fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(7, '2026-12-25T03:43:16+00:00', '{"kind":"match","game":"boggle","settings":{"size":4,"min_length":4,"words":"112dca0569b1df8f025967d057724153","move_ms":60000},"rules":{"format":"round-robin","games":1,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"greedy","kind":"house","target":"bots.boggle.greedy","folder":null,"version":"ff601ebe","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"random","kind":"house","target":"bots.boggle.random_move","folder":null,"version":"72c70cfa","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(8, '2026-12-25T03:43:16+00:00', '{"kind":"match","game":"scrabble","settings":{"rules":"open","check_words":true,"words":"112dca0569b1df8f025967d057724153","move_ms":60000},"rules":{"format":"round-robin","games":1,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"greedy","kind":"house","target":"bots.scrabble.greedy","folder":null,"version":"b54a13af","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"random","kind":"house","target":"bots.scrabble.random_move","folder":null,"version":"e22ab6e9","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(9, '2026-12-25T03:43:17+00:00', '{"kind":"match","game":"wordsearch","settings":{"size":15,"word_count":20,"words":"112dca0569b1df8f025967d057724153","move_ms":60000},"rules":{"format":"round-robin","games":1,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"greedy","kind":"house","target":"bots.wordsearch.greedy","folder":null,"version":"2aa30e69","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"random","kind":"house","target":"bots.wordsearch.random_move","folder":null,"version":"3d35ff79","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(10, '2026-12-25T03:43:23+00:00', '{"kind":"hosted tournament","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"round-robin","games":2,"rounds":null,"seed":6158685086156649},"opening":0,"start_ms":30000,"bots":[{"name":"uploader","kind":"upload","target":"","folder":null,"version":"238c3127","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"visitor","kind":"remote","target":"","folder":null,"version":null,"fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', true, NULL, 1, NULL, false),
	(11, '2026-12-25T03:43:24+00:00', '{"kind":"match","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"rules":{"format":"round-robin","games":4,"rounds":null,"seed":1},"opening":0,"start_ms":30000,"bots":[{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"677191b5","fault":null,"sandbox":null,"foreign":[],"is_proven":false},{"name":"greedy","kind":"house","target":"bots.greedy","folder":null,"version":"52271176","fault":null,"sandbox":null,"foreign":[],"is_proven":false}],"skipped":[],"log":null}', false, NULL, NULL, NULL, false),
	(12, '2026-12-29T21:13:30+00:00', '{"kind":"marking match","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"boards":[{"dots":[3,3],"move_ms":60000}],"rules":{"format":"round-robin","games":4,"rounds":null,"seed":1624366198168253,"banned":[]},"opening":0,"openings":[],"clocks":{},"start_ms":30000,"bots":[{"name":"red","kind":"file","target":"/tmp/tmpsl8774cx/red.py","folder":"/tmp/tmpsl8774cx","version":"238c3127","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"},{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"60caed95","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(13, '2026-12-29T21:13:30+00:00', '{"kind":"marking match","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"boards":[{"dots":[3,3],"move_ms":60000}],"rules":{"format":"round-robin","games":4,"rounds":null,"seed":1624366198168253,"banned":[]},"opening":0,"openings":[],"clocks":{},"start_ms":30000,"bots":[{"name":"blue","kind":"file","target":"/tmp/tmpsl8774cx/blue.py","folder":"/tmp/tmpsl8774cx","version":"e7d76fb0","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"},{"name":"random","kind":"house","target":"bots.random_move","folder":null,"version":"60caed95","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false),
	(14, '2026-12-29T21:13:30+00:00', '{"kind":"marking final","game":"dots","settings":{"dots":[3,3],"move_ms":60000},"boards":[{"dots":[3,3],"move_ms":60000}],"rules":{"format":"round-robin","games":2,"rounds":null,"seed":1,"banned":[]},"opening":0,"openings":[],"clocks":{},"start_ms":30000,"bots":[{"name":"blue","kind":"file","target":"/tmp/tmpsl8774cx/blue.py","folder":"/tmp/tmpsl8774cx","version":"e7d76fb0","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"},{"name":"red","kind":"file","target":"/tmp/tmpsl8774cx/red.py","folder":"/tmp/tmpsl8774cx","version":"238c3127","fault":null,"sandbox":null,"foreign":[],"is_proven":true,"root":null,"handed_in":null,"found_in":null,"filed_as":null,"params":{},"build":null,"install":false,"version_covers":"everything"}],"skipped":[],"log":null}', true, NULL, NULL, NULL, false);
INSERT INTO public.versions VALUES
	(1, 1, 'uploader', '238c3127', '2026-12-25T03:43:22+00:00', 'a662f2baeb232ccb786cb49110ddd08a531e8d8e44a7058ceeb12279972d9c0f', 'passed', NULL, 0),
	(2, 1, 'visitor', 'v1', '2026-12-25T03:43:21+00:00', NULL, NULL, NULL, 0);
INSERT INTO public.written_by VALUES
	('2.0.0');
SELECT pg_catalog.setval('public.actions_id_seq', 1, false);
SELECT pg_catalog.setval('public.competitions_id_seq', 2, false);
SELECT pg_catalog.setval('public.games_id_seq', 72, false);
SELECT pg_catalog.setval('public.ladders_id_seq', 2, false);
SELECT pg_catalog.setval('public.rating_points_id_seq', 8, false);
SELECT pg_catalog.setval('public.tournaments_id_seq', 15, false);
SELECT pg_catalog.setval('public.versions_id_seq', 3, false);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (client);
ALTER TABLE ONLY public.competitions
    ADD CONSTRAINT competitions_name_key UNIQUE (name);
ALTER TABLE ONLY public.competitions
    ADD CONSTRAINT competitions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (competition, team);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (competition, team);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ladders
    ADD CONSTRAINT ladders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.markings
    ADD CONSTRAINT markings_pkey PRIMARY KEY (competition);
ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.rating_points
    ADD CONSTRAINT rating_points_ladder_name_version_games_key UNIQUE (ladder, name, version, games);
ALTER TABLE ONLY public.rating_points
    ADD CONSTRAINT rating_points_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rosters
    ADD CONSTRAINT rosters_pkey PRIMARY KEY (competition, team);
ALTER TABLE ONLY public.saved_files
    ADD CONSTRAINT saved_files_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (name, game, seat);
ALTER TABLE ONLY public.stages
    ADD CONSTRAINT stages_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (ladder, name, version);
ALTER TABLE ONLY public.teams
    ADD CONSTRAINT teams_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);
CREATE INDEX games_by_tournament ON public.games USING btree (tournament);
CREATE INDEX seats_by_competition ON public.seats USING btree (competition, seat, game);
CREATE INDEX stale_standings ON public.standings USING btree (ladder) WHERE (rated_after < ((wins + draws) + losses));
CREATE UNIQUE INDEX teams_by_name ON public.teams USING btree (lower(name));
CREATE INDEX versions_by_team ON public.versions USING btree (competition, team, version);
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_id_fkey FOREIGN KEY (id) REFERENCES public.games(id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_team_fkey FOREIGN KEY (team) REFERENCES public.teams(name);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_team_fkey FOREIGN KEY (team) REFERENCES public.teams(name);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_tournament_fkey FOREIGN KEY (tournament) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.ladders
    ADD CONSTRAINT ladders_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.markings
    ADD CONSTRAINT markings_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.rating_points
    ADD CONSTRAINT rating_points_ladder_fkey FOREIGN KEY (ladder) REFERENCES public.ladders(id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_id_fkey FOREIGN KEY (id) REFERENCES public.games(id);
ALTER TABLE ONLY public.rosters
    ADD CONSTRAINT rosters_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.rosters
    ADD CONSTRAINT rosters_team_fkey FOREIGN KEY (team) REFERENCES public.teams(name);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_game_fkey FOREIGN KEY (game) REFERENCES public.games(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_ladder_fkey FOREIGN KEY (ladder) REFERENCES public.ladders(id);
ALTER TABLE ONLY public.stages
    ADD CONSTRAINT stages_tournament_fkey FOREIGN KEY (tournament) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_ladder_fkey FOREIGN KEY (ladder) REFERENCES public.ladders(id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_competition_fkey FOREIGN KEY (competition) REFERENCES public.competitions(id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_package_fkey FOREIGN KEY (package) REFERENCES public.packages(hash);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_team_fkey FOREIGN KEY (team) REFERENCES public.teams(name);

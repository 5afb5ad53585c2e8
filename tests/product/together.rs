//! Sharing, remote control, following and hand-off, with each side on another node.

use crate::cluster::Cluster;
use crate::harness::*;

const PHONE: &str = r#""00000000-0000-4000-8000-000000000001""#;
const TELEVISION: &str = r#""00000000-0000-4000-8000-000000000002""#;

/// Two nodes that hear each other, and an admin's client for each.
fn two_nodes() -> ([Home; 2], [Server; 2], [Client; 2]) {
    let cluster = Cluster::new();
    let homes = [cluster.node("a"), cluster.node("b")];
    homes[0].video("movies/Moss.mkv");
    let ((a, on_a), b) = (homes[0].serve(), homes[1].start());
    let clients = [on_a.clone(), b.client(on_a.token)];
    eventually("the nodes hear each other", || {
        let nodes = |client: &Client| {
            client.ask("{ serverActivitySnapshot { nodes { nodeName } } }")["nodes"].list().len()
        };
        clients.iter().all(|client| nodes(client) == 2).then_some(())
    });
    (homes, [a, b], clients)
}

#[test]
fn sharing_holds_for_sessions_commands_and_followers_across_nodes() {
    let (homes, servers, [host, _]) = two_nodes();
    let guest = servers[1].client(Some(homes[0].add_user("guest", &[])));
    let guest_id = &host.ask("{ shareableUsers { id } }")[0]["id"];
    let queue = host.open("MOVIE", &host.id_of("movies", "Moss"));
    let id = &queue["id"];
    let share = |scopes: &str| {
        let lists = format!("nowPlayingAllowedUserIds: [{guest_id}], controlAllowedUserIds: []");
        host.run(&format!(
            "updatePlaybackSharingSettings(input: {{ {scopes}, {lists} }}) {{ controlScope }}"
        ));
    };
    let command = |client: &Client, name: &str| {
        client.run(&format!("sendPlaybackCommand(playQueueId: {id}, command: {name})"))
    };
    let follow = || {
        guest.run(&format!("followPlayQueue(playQueueId: {id}, deviceId: {PHONE}, active: true)"))
    };
    let listen = |client: &Client| {
        client
            .subscribe(&format!("playbackCommands(playQueueId: {id}) {{ command targetDeviceId }}"))
            .unwrap()
    };
    let mut playing = guest
        .subscribe("nowPlaying { title controllable followerCount deviceId repeatMode }")
        .unwrap();
    assert_eq!((playing.next_value(), command(&host, "PLAY")), (json!([]), json!(false)));

    host.beat(&queue, 0, &format!("deviceId: {TELEVISION}, repeatMode: ALL"));
    let seen = json!([{ "title": "Moss", "controllable": false, "followerCount": 0, "deviceId": null, "repeatMode": "ALL" }]);
    assert_eq!(playing.next_value(), seen);
    assert_eq!(
        json!([command(&guest, "PAUSE"), follow(), listen(&guest).refusal()]),
        json!([false, "NOT_FOUND", "NOT_FOUND"])
    );
    assert_eq!(guest.ask(&format!("{{ getPlayQueue(id: {id}) {{ id }} }}")), Value::Null);
    share("nowPlayingScope: PRIVATE, controlScope: SAME_AS_NOW_PLAYING");
    assert_eq!(playing.next_value(), json!([]));
    share("nowPlayingScope: ALLOWLIST, controlScope: SAME_AS_NOW_PLAYING");
    assert_eq!(playing.next_value()[0]["controllable"], true);

    command(&host, "STOP");
    let mut to_host = listen(&host).started();
    assert_eq!([command(&guest, "STOP_FOLLOW"), command(&guest, "PAUSE")], [false, true]);
    assert_eq!(to_host.next_value()["command"], "PAUSE", "nothing from before is replayed");
    let mut to_guest = listen(&guest).started();
    host.run(&format!("setSessionSharing(playQueueId: {id}, controlScope: PRIVATE)"));
    command(&host, "NEXT");
    host.run(&format!("setSessionSharing(playQueueId: {id})"));
    guest.run(&format!(
        "movePlayQueueItem(playQueueId: {id}, playQueueItemId: {}) {{ id }}",
        queue["currentItem"]["id"]
    ));
    assert_eq!(
        to_guest.next_value()["command"],
        "QUEUE_CHANGED",
        "nothing is heard without the right"
    );

    assert_eq!(follow(), "OK");
    let followers = |client: &Client| {
        client.ask(&format!("{{ sessionFollowers(playQueueId: {id}) {{ userName }} }}"))
    };
    eventually("the host sees the guest", || {
        (followers(&host) == json!([{ "userName": "guest" }])).then_some(())
    });
    assert_eq!(followers(&guest), json!([]));
    host.play_to(&queue, 6000);
    assert_eq!(
        guest.ask("{ recentlyWatched { movie { name } } }"),
        json!([{ "movie": { "name": "Moss" } }])
    );

    assert_eq!(host.run(&format!("removeFollower(playQueueId: {id}, userId: {guest_id})")), true);
    assert_eq!(
        to_guest.next_value(),
        json!({ "command": "STOP_FOLLOW", "targetDeviceId": PHONE.trim_matches('"') })
    );
    eventually("the guest is barred", || (follow() == "NOT_FOUND").then_some(()));

    let end = |client: &Client, device| {
        client.run(&format!("endPlaybackSession(playQueueId: {id}{device})"))
    };
    assert_eq!(
        [end(&guest, String::new()), end(&host, format!(", deviceId: {PHONE}"))],
        [false, false]
    );
    assert_eq!(end(&host, String::new()), true);
    playing.next_where(|sessions| *sessions == json!([]));
}

#[test]
fn a_queue_is_handed_to_a_device_on_another_node() {
    let (_homes, _servers, [phone, television]) = two_nodes();
    let register = |client: &Client, id, name: &str| {
        client.run(&format!(
            r#"registerDevice(deviceId: {id}, name: "{name}", platform: ANDROID) {{ name online }}"#
        ))
    };
    let listen = |client: &Client, id| {
        client
            .subscribe(&format!("deviceCommands(deviceId: {id}) {{ command targetDeviceId }}"))
            .unwrap()
    };
    assert_eq!(
        (phone.run(&format!("pingDevice(deviceId: {PHONE})")), listen(&phone, PHONE).refusal()),
        (json!(false), json!("NOT_FOUND"))
    );
    register(&phone, PHONE, "Phone");
    phone.run(&format!(r#"renameDevice(deviceId: {PHONE}, name: "Pocket") {{ name }}"#));
    assert_eq!(register(&phone, PHONE, "Phone"), json!({ "name": "Pocket", "online": true }));

    let queue = phone.open("MOVIE", &phone.id_of("movies", "Moss"));
    phone.beat(&queue, 6000, &format!("deviceId: {PHONE}"));
    let send = |client: &Client, to, rest: &str| {
        client.run(&format!(
            "sendDeviceCommand(deviceId: {to}, playQueueId: {}, command: {rest})",
            queue["id"]
        ))
    };
    let hand_off =
        || send(&television, PHONE, &format!("HANDOFF_QUEUE, targetDeviceId: {TELEVISION}"));
    assert_eq!(hand_off(), false);
    register(&television, TELEVISION, "Television");
    let (mut to_phone, mut to_television) =
        (listen(&phone, PHONE).started(), listen(&television, TELEVISION).started());
    eventually("the phone is asked", || (hand_off() == true).then_some(()));
    assert_eq!(
        to_phone.next_value(),
        json!({ "command": "HANDOFF_QUEUE", "targetDeviceId": TELEVISION.trim_matches('"') })
    );
    assert_eq!(send(&phone, TELEVISION, "TAKEOVER_QUEUE"), true);
    assert_eq!(to_television.next_value()["command"], "TAKEOVER_QUEUE");
    assert_eq!(
        television.ask("{ serverActivitySnapshot { nowPlaying { deviceName } } }")["nowPlaying"],
        json!([{ "deviceName": "Pocket" }])
    );

    assert_eq!(phone.run(&format!("removeDevice(deviceId: {TELEVISION})")), true);
    assert_eq!(send(&phone, TELEVISION, "TAKEOVER_QUEUE"), false);
    assert_eq!(phone.ask("{ myDevices { name } }"), json!([{ "name": "Pocket" }]));
}

#[test]
fn a_subscription_ends_as_soon_as_its_library_is_closed() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    let (server, admin) = home.serve();
    let mut playing =
        server.client(Some(home.add_user("guest", &[]))).subscribe("nowPlaying { title }").unwrap();
    assert_eq!(playing.next_value(), json!([]));
    admin.run(&format!(
        "setLibraryVisibleToAll(libraryId: {}, visibleToAll: false)",
        admin.library("Movies")
    ));
    admin.play_to(&admin.open("MOVIE", &admin.id_of("movies", "Moss")), 0);
    assert_eq!(playing.closing(), Err(1013));
}
